import type { Attempt, Diagnostics, Outcome, Recovery, Source, Structured, ToolCall } from "@/lib/protocol/attempt";
import { type LoggedEvent, numbered } from "@/lib/protocol/events";
import { reduce } from "@/lib/protocol/reduce";
import { allowedActions } from "@/lib/protocol/verdict";
import type { CallRow, StoredAttempt } from "./read-attempts";

/** A final attempt is its row. A live one is its empty row with the log replayed over it. */
export function toAttempt(stored: StoredAttempt): Attempt {
  const live = stored.endedAt === null;
  const row = {
    id: stored.id,
    turnId: stored.turnId,
    kind: stored.kind,
    continuesId: stored.continuesId,
    automatic: stored.automatic,
    model: stored.model,
    effort: stored.effort,
    imported: stored.imported,
    status: live ? "connecting" : stored.status,
    reason: stored.reason,
    outcome: stored.outcome as Outcome | null,
    lastSeq: live ? 0 : stored.lastSeq,
    text: stored.text,
    reasoning: stored.reasoning,
    refusal: stored.refusal,
    toolCalls: live ? [] : stored.calls.map(toToolCall),
    sources: stored.sources as Source[],
    structured: stored.structured as Structured | null,
    recovery: stored.recovery as Recovery | null,
    diagnostics: stored.diagnostics as Diagnostics,
    createdAt: stored.createdAt.toISOString(),
  };
  return numbered(stored.id, 0, stored.events).reduce(reduce, { ...row, actions: allowedActions(row) });
}

export function toToolCall(row: CallRow): ToolCall {
  return {
    id: row.id,
    name: row.name,
    title: row.title,
    arguments: row.arguments,
    state: row.state,
    result: row.result,
    reused: row.reused,
    resolved: row.resolved,
    noEffect: row.noEffect,
    reruns: row.reruns,
    idempotencyKey: row.idempotencyKey,
    sideEffects: row.sideEffects,
    whole: row.whole,
    textOffset: row.textOffset,
    heard: row.heardAt !== null,
    approval: row.approval,
    earlier: row.earlier as ToolCall["earlier"],
  };
}

export function callEvent(row: CallRow): LoggedEvent {
  return { type: `tool.${row.state}`, call: toToolCall(row) };
}
