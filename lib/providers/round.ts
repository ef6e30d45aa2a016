import { setTimeout as sleep } from "node:timers/promises";
import type { Diagnostics } from "@/lib/protocol/attempt";
import type { BreakReason } from "@/lib/protocol/status";
import { cleanJson, cleanText, truncate } from "@/lib/protocol/text";
import { learnFromError } from "./capabilities";
import { outputLimit } from "./context-window";
import { demoCarrier } from "./demo/model";
import { dialects } from "./dialect";
import { describeFailure, describeRefusal } from "./problems";
import { prepare } from "./prompt";
import { readBody } from "./read";
import { type Carrier, readText, send } from "./transport";
import type { Model, RoundOptions, RoundRequest, RoundResult, WireResponse } from "./types";

const backoffMs = [500, 1000];
/** A provider that asks for a longer wait is not tried again: the person is told the wait instead. */
const maxWaitMs = 30_000;
const maxErrorBytes = 64_000;
const errorBodyMs = 5000;

type Try = RoundResult & { worthRepeating?: boolean };

/** One provider request, read to its end. Whatever the provider does, the result says so: this does not reject. */
export async function streamRound(request: RoundRequest, options: RoundOptions): Promise<RoundResult> {
  const carrier = request.model.simulated ? demoCarrier(request) : undefined;
  const tries: NonNullable<Diagnostics["tries"]> = [];
  for (;;) {
    const { worthRepeating, ...result } = await tryOnce(request, options, carrier);
    const { problem, httpStatus, retryAfterMs } = result.diagnostics;
    const waitMs = retryAfterMs ?? backoffMs[tries.length] ?? 0;
    const again = worthRepeating && tries.length < backoffMs.length && waitMs <= maxWaitMs;
    if (!again || !problem || options.signal.aborted) return conclude(request, result, tries);
    tries.push({ problem, waitMs, ...(httpStatus && { httpStatus }) });
    options.onTries?.([...tries]);
    // An abort ends the wait, and the next try then sends nothing.
    await sleep(waitMs, undefined, { signal: options.signal }).catch(() => {});
  }
}

async function tryOnce(request: RoundRequest, options: RoundOptions, carrier?: Carrier): Promise<Try> {
  const { provider } = request.model;
  const dialect = dialects[provider.api];
  const body = { ...provider.extraBody, ...dialect.body(prepare(request)) };
  const waiting = new AbortController();
  const giveUp = (): void => waiting.abort();
  const { signal } = waiting;
  let timer = setTimeout(giveUp, provider.idleTimeoutSeconds * 1000);
  options.signal.addEventListener("abort", giveUp);
  if (options.signal.aborted) giveUp();

  let response: WireResponse;
  try {
    const go = (): Promise<WireResponse> => send(provider, { path: dialect.path, body, signal, carrier });
    response = await (options.intercept ? options.intercept(go) : go());
    if (response.status >= 300) {
      clearTimeout(timer);
      timer = setTimeout(giveUp, Math.min(errorBodyMs, provider.idleTimeoutSeconds * 1000));
      return refusal(response, await readText(response.body, maxErrorBytes, signal));
    }
  } catch (error) {
    if (signal.aborted) return broken("idle_timeout", {});
    const { refused, ...diagnostics } = describeFailure(error);
    return { ...broken("connection_lost", diagnostics), worthRepeating: refused };
  } finally {
    clearTimeout(timer);
    options.signal.removeEventListener("abort", giveUp);
  }
  if (!options.signal.aborted) options.onAccepted?.();
  options.onSource?.(response.source);
  return readBody(response.body, provider, options).finally(() => options.onSource?.());
}

function refusal({ status, headers }: WireResponse, text: string): Try {
  const diagnostics = describeRefusal(status, headers, text);
  const passing = diagnostics.problem === "rate_limit" || diagnostics.problem === "unavailable";
  return { ...broken("http_error", diagnostics), worthRepeating: passing && (status === 429 || status >= 500) };
}

function broken(reason: BreakReason, diagnostics: Diagnostics): RoundResult {
  return { ending: { kind: "broken", reason }, calls: [], diagnostics };
}

function conclude(request: RoundRequest, result: RoundResult, tries: NonNullable<Diagnostics["tries"]>): RoundResult {
  const { diagnostics } = result;
  if (tries.length > 0) diagnostics.tries = tries;
  const leftOut = learnFromError(request, diagnostics);
  if (leftOut) diagnostics.message = `Retry will leave the ${leftOut} out. ${diagnostics.message}`;
  if (diagnostics.message) diagnostics.message = presentable(diagnostics.message, request.model.provider.apiKey);

  if (result.ending.kind === "completed" && reachedLimit(request.model, diagnostics)) {
    return { ending: { kind: "incomplete", reason: "output_limit_inferred" }, calls: result.calls, diagnostics };
  }
  return result.providerItems ? { ...result, providerItems: cleanJson(result.providerItems) } : result;
}

/** Some servers say "completed" for an answer that a limit cut. Only an exact match tells: more proves nothing. */
function reachedLimit(model: Model, { usage }: Diagnostics): boolean {
  if (!usage) return false;
  return usage.outputTokens === outputLimit(model) || usage.inputTokens + usage.outputTokens === model.contextWindow;
}

/** A provider's words, without our key should they echo it. A very short key is a placeholder, and part of any text. */
function presentable(message: string, apiKey = ""): string {
  return cleanText(truncate(apiKey.length >= 6 ? message.replaceAll(apiKey, "[key]") : message, 1000));
}
