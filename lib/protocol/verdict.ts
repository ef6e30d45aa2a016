import type { Action, Attempt, Outcome, ToolCall } from "./attempt";
import type { Ending, FinalStatus } from "./status";

type Content = Pick<Attempt, "text" | "refusal" | "toolCalls" | "diagnostics">;

export type Verdict = { status: FinalStatus; reason: string | null; outcome: Outcome | null };

/** Reasoning and cut tool arguments are kept and shown, but nobody could go on from them. */
export function hasOutput({ text, refusal, toolCalls }: Content): boolean {
  return text !== "" || refusal !== "" || toolCalls.some((call) => call.whole);
}

/** The one place where an ending becomes a final status. */
export function verdict(content: Content, ending: Ending): Verdict {
  switch (ending.kind) {
    case "completed":
      return { status: "completed", reason: null, outcome: outcome(content) };
    case "broken":
      return {
        status: hasOutput(content) ? "interrupted" : "failed_before_output",
        reason: ending.reason,
        outcome: null,
      };
    case "incomplete":
    case "cancelled":
      return { status: ending.kind, reason: ending.reason, outcome: null };
  }
}

function outcome({ text, refusal, toolCalls, diagnostics }: Content): Outcome {
  if (refusal !== "") return "refusal";
  if (text.trim() !== "") return "message";
  if (toolCalls.length > 0) return "tool_call";
  return diagnostics.unsupported?.length ? "unsupported" : "empty";
}

export function allowedActions(
  attempt: Content & Pick<Attempt, "status"> & Partial<Pick<Attempt, "recovery">>,
): Action[] {
  if (attempt.status === "connecting" || attempt.status === "streaming") return ["stop"];
  if (attempt.status === "awaiting_approval") return ["approve", "deny", "stop"];
  const effects = attempt.toolCalls.filter((call) => call.sideEffects);
  if (effects.some((call) => call.state === "unknown")) return ["retry", "resolve"];
  // On a final attempt, `started` is a call that the person is having run again.
  const settled = !effects.some((call) => call.state === "started");
  const followUps: Action[] = settled && hasOutput(attempt) ? ["retry", "continue"] : ["retry"];
  return attempt.recovery?.state === "due" ? [...followUps, "stop"] : followUps;
}

/** The call gave no reply, or has given none yet, and the person has not said what happened. */
export function isUnknown({ sideEffects, state }: Pick<ToolCall, "sideEffects" | "state">): boolean {
  return sideEffects && (state === "started" || state === "unknown");
}

/** The call began, and nothing tells whether its side effect took place: it gave no reply, or an error that may follow the effect. */
export function isInDoubt(call: Pick<ToolCall, "sideEffects" | "state" | "noEffect">): boolean {
  return isUnknown(call) || (call.sideEffects && call.state === "failed" && !call.noEffect);
}
