import { setTimeout as sleep } from "node:timers/promises";
import type { OpenAI } from "openai";
import type { Diagnostics } from "@/lib/protocol/attempt";
import type { BreakReason } from "@/lib/protocol/status";
import { cleanJson, cleanText, truncate } from "@/lib/protocol/text";
import { withTimeout } from "@/lib/timeout";
import { knownWorkarounds, learnFromError, learnFromTruncation, learnWorkaround } from "./capabilities";
import { clientFor } from "./client";
import { outputLimit, wasTruncated } from "./context-window";
import { dialects } from "./dialects";
import { prepare } from "./prepare";
import { describeFailure } from "./problems";
import { readBody } from "./read-body";
import type { Model, RoundOptions, RoundRequest, RoundResult } from "./types";
import { fits, workaroundFor, workarounds } from "./workarounds";

const backoffMs = [500, 1000];
/** A provider that asks for a longer wait is not tried again: the person is told the wait instead. */
const maxWaitMs = 30_000;

type Try = RoundResult & { retryable?: boolean };

/** One provider request, read to its end. Whatever the provider does, the result says so: this does not reject. */
export async function streamRound(request: RoundRequest, options: RoundOptions): Promise<RoundResult> {
  const { provider, transport } = request.model;
  const client = clientFor(provider, transport && ((network) => transport(request, network)));
  const tries: NonNullable<Diagnostics["tries"]> = [];
  const prepared = request.verbatim ? request : prepare(request);
  const inUse = knownWorkarounds(request.model).filter((name) => fits(name, prepared));
  for (;;) {
    const sent = inUse.reduce((changed, name) => workarounds[name].apply(changed), prepared);
    const { retryable, ...result } = await tryOnce(client, sent, options);
    const workaround = workaroundFor(result.diagnostics, sent, inUse);
    if (workaround) {
      inUse.push(workaround.name);
      if (workaround.lasting) learnWorkaround(request.model, workaround.name);
      continue;
    }
    if (inUse.length > 0) result.diagnostics.workarounds = inUse;
    const { problem, httpStatus, retryAfterMs } = result.diagnostics;
    const waitMs = retryAfterMs ?? backoffMs[tries.length] ?? 0;
    const again = retryable && tries.length < backoffMs.length && waitMs <= maxWaitMs;
    if (!again || !problem || options.signal.aborted) return conclude(request, result, tries);
    tries.push({ problem, waitMs, ...(httpStatus && { httpStatus }) });
    options.onTries?.([...tries]);
    // An abort ends the wait, and the next try then sends nothing.
    await sleep(waitMs, undefined, { signal: options.signal }).catch(() => {});
  }
}

async function tryOnce(client: OpenAI, request: RoundRequest, options: RoundOptions): Promise<Try> {
  const { provider, extraBody } = request.model;
  const dialect = dialects[provider.api];
  const body = { ...extraBody, ...dialect.body(request), ...request.verbatim };
  const { signal, release } = withTimeout(options.signal, provider.idleTimeoutSeconds * 1000);
  let response: Response;
  try {
    response = await client.post(dialect.path, { body, signal }).asResponse();
  } catch (error) {
    if (signal.aborted) return broken("idle_timeout", {});
    const { retryable, ...diagnostics } = describeFailure(error);
    return { ...broken(diagnostics.httpStatus ? "http_error" : "connection_lost", diagnostics), retryable };
  } finally {
    release();
  }
  if (!options.signal.aborted) options.onAccepted?.();
  return readBody(response, provider, options);
}

function broken(reason: BreakReason, diagnostics: Diagnostics): RoundResult {
  return { ending: { kind: "broken", reason }, calls: [], diagnostics };
}

function conclude(request: RoundRequest, result: RoundResult, tries: NonNullable<Diagnostics["tries"]>): RoundResult {
  const { diagnostics } = result;
  if (tries.length > 0) diagnostics.tries = tries;
  const leftOut = !request.verbatim && learnFromError(request, diagnostics);
  if (leftOut) diagnostics.message = `Retry will leave the ${leftOut} out. ${diagnostics.message}`;
  if (diagnostics.message) diagnostics.message = presentable(diagnostics.message, request.model.provider.apiKey);
  const read = diagnostics.usage?.inputTokens;
  if (read && wasTruncated(request, read)) {
    diagnostics.inputTruncated = true;
    learnFromTruncation(request, read);
  }

  if (result.ending.kind === "completed" && reachedLimit(request.model, diagnostics)) {
    return { ...result, ending: { kind: "incomplete", reason: "output_limit_inferred" }, providerItems: undefined };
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
