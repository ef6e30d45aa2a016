import { auth } from "@/lib/auth/better-auth";
import { route } from "@/lib/http/route";

export const POST = route({ summary: "Sign out", access: "anyone" }, ({ request: { headers } }) =>
  auth().api.signOut({ headers, asResponse: true }),
);
