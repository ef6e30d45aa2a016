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
 * Models reword arguments, so a call that another attempt started may be ours in other words. It is a different one
 * only if that attempt asked for ours as well: beside it or after it, and without the person being asked.
 */
function mayBeRewording(other: CallRow, sameKey: CallRow[]): boolean {
  const askedForBoth = sameKey.some(
    (ours) => ours.attemptId === other.attemptId && ours.round >= other.round && (ours.earlier as []).length === 0,
  );
  return wasStarted(other) && !askedForBoth;
}

function wasStarted({ state, reused }: CallRow): boolean {
  return ["started", "succeeded", "failed", "unknown"].includes(state) && !reused;
}
