import { APIError } from "openai";
import { isObject, tryParseJson } from "@/lib/json/parse";
import type { Diagnostics, Problem } from "@/lib/protocol/attempt";

type Description = Pick<Diagnostics, "problem" | "message">;

/** Servers agree on no codes, so their words decide. The first match wins. */
const signs: [Problem, RegExp][] = [
  ["no_quota", /insufficient.(quota|credit|balance|funds)|credit balance|billing.(hard.limit|error)|budget.exceeded/i],
  // It is over the limit for a whole minute by itself, so no wait helps.
  ["context_too_long", /request too large.{0,200}per min/i],
  ["rate_limit", /rate.?limit|too many requests|resource.exhausted/i],
  [
    "context_too_long",
    /context.(length|size|window)|(prompt|input) is too long|maximum prompt length|input token count|request.too.large/i,
  ],
  ["content_filter", /content.(filter|policy|management)/i],
  ["bad_key", /(invalid|incorrect|missing).{0,12}api.key|api.key.(not.valid|invalid)|authentication.error/i],
  [
    "unknown_model",
    /model.not.found|DeploymentNotFound|(invalid|unknown).model|not a valid model|model.{0,100}(not found|not exist)|not_found_error model/i,
  ],
  ["unavailable", /overloaded|server.error|api_error|unavailable/i],
];

const byStatus: Record<number, Problem> = {
  401: "bad_key",
  402: "no_quota",
  403: "bad_key",
  404: "wrong_base_url",
  405: "wrong_base_url",
  407: "unreachable",
  408: "unavailable",
  413: "context_too_long",
  429: "rate_limit",
};

/** Reads an error in any of the shapes that providers use, from a frame or from the body of an HTTP error. */
export function describeError(body: unknown, status?: number): Description {
  const first: unknown = Array.isArray(body) ? body[0] : body;
  const error = isObject(first) ? (first.error ?? first) : first;
  const fields = isObject(error) ? error : { message: error };
  const words = fields.message ?? fields.detail ?? error ?? "";
  const own = typeof words === "string" ? words.trim() : JSON.stringify(words);
  const message = [own, upstreamCause(fields.metadata)].filter(Boolean).join(": ");
  const evidence = [fields.code, fields.status, fields.type, message.slice(0, 2000)].join(" ");
  const code = status ?? (typeof fields.code === "number" ? fields.code : undefined);
  const named = signs.find(([, sign]) => sign.test(evidence))?.[0];
  const implied = code === undefined ? undefined : problemOfStatus(code);
  const problem = named === "unavailable" || code === 401 ? (implied ?? named) : (named ?? implied);
  return { ...(problem && { problem }), ...(message && { message }) };
}

/** OpenRouter says "Provider returned error", and keeps that provider's own answer beside it. */
function upstreamCause(metadata: unknown): string | undefined {
  const raw = isObject(metadata) ? metadata.raw : undefined;
  return raw ? describeError((typeof raw === "string" && tryParseJson(raw)) || raw).message : undefined;
}

function problemOfStatus(status: number): Problem {
  return byStatus[status] ?? (status >= 500 ? "unavailable" : status < 400 ? "wrong_base_url" : "bad_request");
}

function retryAfter(headers: Headers): number | undefined {
  const value = headers.get("retry-after") ?? "";
  const waits = [
    Number.parseFloat(headers.get("retry-after-ms") ?? ""),
    /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now(),
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, Math.ceil(wait));
}

type Failure = Diagnostics & { retryable: boolean };

/** Reads what the SDK threw. */
export function describeFailure(error: unknown): Failure {
  return error instanceof APIError && error.status ? describeHttpError(error) : describeConnectionError(error as Error);
}

function describeHttpError({ status, headers, error, message }: APIError<number, Headers>): Failure {
  // A body that is not JSON is only in the SDK's message, behind the status.
  const text = message.replace(/^\d+ (status code \(no body\))?/, "");
  // The words on a web page say nothing about the model.
  const description =
    !error && text.trimStart().startsWith("<")
      ? { problem: problemOfStatus(status), message: "The server answered with a web page." }
      : describeError(error ?? text, status);
  const retryAfterMs = retryAfter(headers);
  const passing = description.problem === "rate_limit" || description.problem === "unavailable";
  const retryable = passing && (status === 429 || status >= 500);
  return { ...description, httpStatus: status, ...(retryAfterMs !== undefined && { retryAfterMs }), retryable };
}

/** The SDK and undici each wrap the cause. */
function describeConnectionError(error: NodeJS.ErrnoException): Failure {
  if (error.cause instanceof Error) return describeConnectionError(error.cause);
  const code = String(error.code ?? "");
  const message = error.message || code;
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) return { problem: "untrusted_certificate", message, retryable: false };
  const problem = /WRONG_VERSION_NUMBER|^HPE_/.test(code) ? "wrong_base_url" : "unreachable";
  return { problem, message, retryable: code === "ECONNREFUSED" };
}
