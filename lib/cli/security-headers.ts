import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";

const CSP = "content-security-policy";
const API_POLICY = "default-src 'none'; frame-ancestors 'none'";

/** Whatever a model writes, the page can run only our scripts and can fetch only from this server. */
function pagePolicy(nonce: string, dev: boolean): string {
  return [
    "default-src 'self'",
    // React's development build rebuilds server stacks with eval.
    `script-src 'nonce-${nonce}' 'strict-dynamic'${dev ? " 'unsafe-eval'" : ""}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

/** Set here and not in Next's middleware, which would buffer every request body and cut it at 10 MB. */
export function secure(request: IncomingMessage, response: ServerResponse, dev: boolean): void {
  // Overwritten, so that a client cannot choose the address that its rate limit is counted under.
  request.headers["x-holdfast-peer"] = request.socket.remoteAddress;
  response.setHeader("x-content-type-options", "nosniff");
  if (/^\/(api|v\d+)\//.test(request.url ?? "")) {
    response.setHeader(CSP, API_POLICY);
    return;
  }
  // A layout is not told its address.
  request.headers["x-holdfast-page"] = request.url?.replace(/[?&]_rsc=[^&]*$/, "");
  const nonce = randomBytes(16).toString("base64");
  const policy = pagePolicy(nonce, dev);
  // Next finds the nonce for its own scripts in the request's policy.
  request.headers[CSP] = policy;
  request.headers["x-nonce"] = nonce;
  response.setHeader(CSP, policy);
  response.setHeader("referrer-policy", "same-origin");
  response.setHeader("x-frame-options", "DENY");
  response.setHeader("permissions-policy", "camera=(), microphone=(), geolocation=()");
}
