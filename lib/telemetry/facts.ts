import { config } from "@/lib/config";
import type { AttemptRecord } from "@/lib/db/generated/client";
import type { Ended } from "@/lib/features";
import type { Attempt, Problem } from "@/lib/protocol/attempt";

/** All that logs, metrics, traces and admin pages may know of an attempt. */
export type Facts = Omit<AttemptRecord, "endedAt" | "userId" | "staged" | "cost" | "pending">;

/** On an incomplete attempt the reason is the provider's word. It becomes a label, so only these are passed on. */
const limits = new Set([
  "length",
  "max_tokens",
  "max_output_tokens",
  "model_length",
  "model_context_window_exceeded",
  "content_filter",
  "refusal",
  "safety",
  "recitation",
  "pause_turn",
  "compaction",
  "server_timeout",
  "schema_enforcement_failed",
  "incomplete",
  "output_limit_inferred",
  "tool_round_limit",
]);

// A provider can put any text in these fields. What has not the shape of a protocol's word or of an id is dropped.
const terminalShape = /^(\[DONE\]|(response\.)?[A-Za-z_]{1,32}( \([a-z_]{1,20}\))?)$/;
const idShape = /^[\w.:-]{1,128}$/;
const modelShape = /^[\w./:@+-]{1,128}$/;

/** Names each field, so that no content can ride along. */
export function factsOf({ attempt, askedAs }: Pick<Ended, "attempt" | "askedAs">): Facts {
  const { id, kind, automatic, status, reason, outcome, lastSeq, diagnostics } = attempt;
  const { usage } = diagnostics;
  return {
    id,
    kind,
    status,
    outcome,
    lastSeq,
    model: modelLabel(attempt.model, diagnostics.problem),
    continues: attempt.continuesId !== null,
    automatic,
    turn: askedAs === "initial" ? turnOutcome(attempt) : null,
    reason: status === "incomplete" && !limits.has(reason ?? "") ? "other" : reason,
    problem: diagnostics.problem ?? null,
    httpStatus: diagnostics.httpStatus ?? null,
    terminalType: shaped(diagnostics.terminalType, terminalShape),
    responseId: shaped(diagnostics.responseId, idShape),
    providerSeq: diagnostics.providerSeq ?? null,
    characters: attempt.text.length,
    firstDeltaMs: diagnostics.firstDeltaMs ?? null,
    silenceMs: diagnostics.silenceMs ?? null,
    reusedCalls: attempt.toolCalls.filter((call) => call.reused).length,
    inputTokens: usage?.inputTokens ?? 0,
    outputTokens: usage?.outputTokens ?? 0,
    estimated: usage?.estimated ?? false,
  };
}

/**
 * How a turn fared with no click. Its first attempt counts it, as `whole`, `recovering` or `unfinished`, unless the
 * person stopped that. A recovery that completes counts it again, as `recovered`.
 */
function turnOutcome({ automatic, status, reason, recovery }: Attempt): string | null {
  if (status === "completed") return automatic ? "recovered" : "whole";
  if (automatic || reason === "stopped_by_user" || reason === "account_disabled") return null;
  return recovery?.state === "due" ? "recovering" : "unfinished";
}

function shaped(text: string | undefined, shape: RegExp): string | null {
  if (text === undefined) return null;
  return shape.test(text) ? text : "other";
}

/** Where a provider has no configured list of models, the name is whatever the person sent. */
export function modelLabel(model: string, problem?: Problem): string {
  const configured = config().providers.some(({ id, models }) => models?.some((name) => `${id}/${name}` === model));
  const plausible = modelShape.test(model) && problem !== "unknown_model";
  return configured || plausible ? model : `${model.split("/")[0]}/other`;
}
