import { signOn } from "@/lib/auth/oidc";
import { route } from "@/lib/http/route";

export const GET = route(
  { summary: "Come back from the identity provider", access: "anyone", status: 302 },
  ({ request }) => signOn("finish", request),
);
