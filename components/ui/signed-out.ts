import { isApiError } from "@/lib/protocol/error";
import { signInPath } from "@/lib/protocol/sign-in";

/** Goes to the sign-in page, which leads back here, if that is what an error calls for. Drafts are kept meanwhile. */
export function leaveIfSignedOut(error: unknown): void {
  if (!isApiError(error) || error.status !== 401 || error.code !== "signed_out") return;
  location.assign(signInPath(location.pathname + location.search, true));
}
