import type { Attempt, ToolCall } from "./attempt";
import type { AttemptEvent } from "./events";
import { isFinal, type LiveStatus } from "./status";
import { allowedActions } from "./verdict";

/** `gap` means that an event was missed. The client then fetches a snapshot, which alone clears it. */
export type AttemptState = Attempt & { gap?: true };

/** Applies one event to an attempt, on the server and in the browser. It returns the same object for an event that it ignores. */
export function reduce(state: AttemptState, event: AttemptEvent): AttemptState {
  if (event.attemptId !== state.id) return state;
  if (event.type === "snapshot") return adopt(state, event.attempt);
  if (state.gap || isFinal(state.status) || event.seq <= state.lastSeq) return state;
  if (event.seq > state.lastSeq + 1) return { ...state, gap: true };
  return { ...state, ...changes(state, event), lastSeq: event.seq };
}

function adopt(state: AttemptState, snapshot: Attempt): AttemptState {
  if (snapshot.lastSeq < state.lastSeq) return state;
  if (!isFinal(state.status)) return snapshot;
  // A tool's outcome and a due recovery are settled after the end. Nothing else about a final attempt changes.
  const { recovery } = state.recovery?.state === "due" ? snapshot : state;
  const settled = { ...state, toolCalls: snapshot.toolCalls, recovery };
  return { ...settled, actions: allowedActions(settled) };
}

function changes(state: Attempt, event: Exclude<AttemptEvent, { type: "snapshot" }>): Partial<Attempt> {
  switch (event.type) {
    case "text.delta":
      return { status: statusWithOutput(state), text: state.text + event.delta };
    case "reasoning.delta":
      return { status: statusWithOutput(state), reasoning: state.reasoning + event.delta };
    case "refusal.delta":
      return { status: statusWithOutput(state), refusal: state.refusal + event.delta };
    case "attempt.sources":
      return { sources: event.sources };
    case "attempt.note":
      return { diagnostics: { ...state.diagnostics, ...event.diagnostics } };
    case "attempt.status":
      return { status: event.status, actions: allowedActions({ ...state, status: event.status }) };
    case "attempt.end": {
      const { status, reason, outcome, toolCalls, structured, recovery, actions, diagnostics } = event;
      return { status, reason, outcome, toolCalls, structured, recovery, actions, diagnostics };
    }
    default:
      // A type from a newer server changes nothing, but its number counts.
      return event.type.startsWith("tool.") && event.call
        ? { status: statusWithOutput(state), toolCalls: withCall(state.toolCalls, event.call) }
        : {};
  }
}

function statusWithOutput({ status }: Attempt): LiveStatus {
  return status === "awaiting_approval" ? status : "streaming";
}

function withCall(calls: ToolCall[], call: ToolCall): ToolCall[] {
  const index = calls.findIndex(({ id }) => id === call.id);
  return index < 0 ? [...calls, call] : calls.with(index, call);
}
