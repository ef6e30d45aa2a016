import type { CallRow } from "@/lib/log/read-attempts";
import { isInDoubt } from "@/lib/protocol/verdict";
import type { Tool } from "@/lib/tools/tool";

export type Repeat = { action: "run" } | { action: "reuse"; done: CallRow } | { action: "ask"; earlier: CallRow[] };

/**
 * Decides whether a call might repeat a side effect. Each branch is a row of the table in docs/tools.md.
 * `ledger` holds the calls so far in this turn and in its edited versions.
 */
export function classifyRepeat(call: CallRow, tool: Pick<Tool, "idempotent">, ledger: CallRow[]): Repeat {
  if (!call.sideEffects) return { action: "run" };

  const sameTool = ledger.filter(({ toolId }) => toolId === call.toolId);
  const sameKey = sameTool.filter(({ idempotencyKey }) => idempotencyKey === call.idempotencyKey);

  const done = sameKey.find(({ state }) => state === "succeeded");
  if (done) return { action: "reuse", done };

  const safeToRepeat = tool.idempotent ? sameKey.filter(({ state }) => state === "failed") : [];
  const inDoubt = sameTool.filter((other) => isInDoubt(other) && !safeToRepeat.includes(other));
  const reworded = sameTool.filter((other) => other.attemptId !== call.attemptId && mayBeRewording(other, sameKey));
  if (inDoubt.length > 0) return { action: "ask", earlier: [...new Set([...inDoubt, ...reworded])] };
  if (reworded.length > 0) return { action: "ask", earlier: reworded };

  return { action: "run" };
}

/**
 * Models reword arguments, so a call that another attempt started may be this one in other words. The two are known
 * to differ only if that attempt ran both: this one no earlier than the other, and never questioned as a repeat.
 */
function mayBeRewording(other: CallRow, sameKey: CallRow[]): boolean {
  const ranBoth = sameKey
    .filter((call) => call.attemptId === other.attemptId && call.round >= other.round)
    .some((call) => wasStarted(call) && (call.earlier as unknown[]).length === 0);
  return wasStarted(other) && !ranBoth;
}

function wasStarted({ state, reused }: CallRow): boolean {
  return ["started", "succeeded", "failed", "unknown"].includes(state) && !reused;
}
