import { signOn } from "@/lib/auth/oidc";
import { route } from "@/lib/http/route";

// Safari can send the provider's Origin along this redirect. The state cookie is what ties it to this browser.
export const GET = route(
  { summary: "Come back from the identity provider", access: "anyone", anyOrigin: true, status: 302 },
  ({ request }) => signOn("finish", request),
);
