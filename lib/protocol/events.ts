import type { Attempt, Diagnostics, Source, ToolCall } from "./attempt";
import type { FinalStatus, LiveStatus } from "./status";

export type Delta = { type: "text.delta" | "reasoning.delta" | "refusal.delta"; delta: string };

/** What an attempt's log holds while it is live. */
export type LoggedEvent =
  | Delta
  | { type: `tool.${ToolCall["state"]}`; call: ToolCall }
  | { type: "attempt.sources"; sources: Source[] }
  | { type: "attempt.note"; diagnostics: Diagnostics }
  | { type: "attempt.status"; status: LiveStatus };

type End = { type: "attempt.end"; status: FinalStatus } & Pick<
  Attempt,
  "reason" | "outcome" | "toolCalls" | "structured" | "recovery" | "actions" | "diagnostics"
>;

/** Stands for every event up to its `seq`. */
type Snapshot = { type: "snapshot"; attempt: Attempt };

/** One frame of an attempt's stream. `seq` counts every event from 1. */
export type AttemptEvent = (LoggedEvent | End | Snapshot) & { attemptId: string; seq: number };

export function snapshotOf(attempt: Attempt): AttemptEvent {
  return { type: "snapshot", attemptId: attempt.id, seq: attempt.lastSeq, attempt };
}

export function numbered(attemptId: string, after: number, events: LoggedEvent[]): AttemptEvent[] {
  return events.map((event, index) => ({ ...event, attemptId, seq: after + index + 1 }));
}
