import { signOn } from "@/lib/auth/oidc";
import { route } from "@/lib/http/route";

export const GET = route({ summary: "Go to the identity provider", access: "anyone", status: 302 }, ({ request }) =>
  signOn("start", request),
);
