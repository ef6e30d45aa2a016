import { auth } from "@/lib/auth/better-auth";
import { route } from "@/lib/http/route";

export const GET = route(
  { summary: "Read the cookie's sign-in, or null", access: "anyone" },
  ({ request: { headers } }) => auth().api.getSession({ headers, asResponse: true }),
);
