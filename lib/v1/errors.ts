import type { RouteSpec } from "@/lib/http/route";
import type { Attempt, Problem } from "@/lib/protocol/attempt";
import { ApiError } from "@/lib/protocol/error";
import { earlyEndOf } from "@/lib/protocol/status";
import type { WireEnding, WireError } from "@/lib/wire/writer";

const types: Record<number, string> = { 401: "authentication_error", 403: "permission_error", 429: "rate_limit_error" };

export function toWireError({ status, code, message, field }: ApiError): WireError {
  const type = types[status] ?? (status < 500 ? "invalid_request_error" : "server_error");
  if (code !== "signed_out") return { type, code, message, param: field || null };
  return { type, code: "invalid_api_key", message: "Send a valid Holdfast API key as a bearer token.", param: null };
}

/** What every route under /v1 has in its spec. */
export const likeOpenAI = {
  errorBody: (error) => ({ error: toWireError(error) }),
  // Images come inside the JSON.
  maxBodyBytes: 32 * 1024 * 1024,
} satisfies Partial<RouteSpec>;

export function refuse(field: string, why: string): ApiError {
  return Object.assign(new ApiError(400, "invalid_request", `${field}: ${why}`), { field });
}

export type Final = Pick<Attempt, "status" | "reason" | "outcome" | "diagnostics">;

/** What the caller can mend. Any other problem is between us and the provider, a refused key included. */
const callersProblems: Partial<Record<Problem, [status: number, code: string]>> = {
  bad_request: [400, "invalid_request"],
  context_too_long: [400, "context_length_exceeded"],
  content_filter: [400, "content_filter"],
  unknown_model: [404, "model_not_found"],
  rate_limit: [429, "rate_limit_exceeded"],
  no_quota: [429, "insufficient_quota"],
};

/** How an attempt's end is told in OpenAI's terms. Whatever those have no word for is an error. */
export function endingOf({ status, reason, outcome, diagnostics }: Final): WireEnding | ApiError {
  const { inputTruncated, unsupported, problem, message = "", retryAfterMs } = diagnostics;
  if (inputTruncated) {
    const why = "The provider read only a part of the prompt, so the answer is not to be trusted. Send less.";
    return new ApiError(400, "context_length_exceeded", why);
  }
  if (outcome === "unsupported") {
    return new ApiError(
      502,
      "unsupported_output",
      `The model gave only output that cannot be passed on: ${unsupported}.`,
    );
  }
  if (status === "completed") return "completed";
  const early = earlyEndOf({ status, reason });
  if (early) return early;
  if (status === "cancelled") return new ApiError(409, "cancelled", `The answer was cancelled (${reason}).`);

  const [httpStatus, code] = (problem && callersProblems[problem]) || [502, reason ?? status];
  const what = status === "failed_before_output" ? "There is no answer" : "The answer is not whole";
  const wait = retryAfterMs && Math.ceil(retryAfterMs / 1000);
  return new ApiError(httpStatus, code, `${what} (${problem ?? reason}). ${message}`.trim(), wait);
}
