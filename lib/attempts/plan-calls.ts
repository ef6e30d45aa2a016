import { hash, randomUUID } from "node:crypto";
import { stringify as canonical } from "safe-stable-stringify";
import { parseJson } from "@/lib/protocol/json";
import type { RoundResult } from "@/lib/providers/types";
import type { Tool } from "@/lib/tools/tool";
import type { CallRow } from "./sql/read-attempts";

export type Plan = {
  attemptId: string;
  turnId: string;
  textOffset: number;
  tools: Tool[];
  /** This attempt's calls so far. */
  own: CallRow[];
  /** The side-effecting calls of other attempts at this turn, and at its edited versions. */
  others: CallRow[];
};

/** Decides, without running anything, what is to become of each call of a round. */
export function planCalls(round: RoundResult, plan: Plan): CallRow[] {
  const runnable = round.ending.kind === "completed" && round.calls.every((call) => call.whole);
  const number = (plan.own.at(-1)?.round ?? 0) + 1;
  const rows = [...plan.own];
  for (const [index, call] of round.calls.entries()) {
    const tool = plan.tools.find(({ name }) => name === call.name);
    const toolId = tool?.id ?? call.name;
    const [args, problems] = readArguments(call.arguments, tool);
    const row: CallRow = {
      id: randomUUID(),
      attemptId: plan.attemptId,
      name: call.name,
      toolId,
      arguments: call.arguments,
      round: number,
      position: rows.length,
      textOffset: plan.textOffset,
      providerCallId: call.id,
      result: null,
      reused: false,
      resolved: false,
      approval: null,
      earlier: [],
      heardAt: null,
      claimedKey: null,
      rerunBy: null,
      state: "requested",
      whole: call.whole,
      sideEffects: tool?.sideEffects ?? false,
      providerItems: index === 0 && runnable ? ((round.providerItems ?? null) as CallRow["providerItems"]) : null,
      idempotencyKey: nextKey(rows, [plan.turnId, toolId, canonical(args) ?? call.arguments]),
    };
    if (!runnable) row.state = call.whole ? "abandoned" : "invalid";
    else if (!tool) Object.assign(row, refuse(`There is no tool named ${JSON.stringify(call.name)}.`));
    else if (problems.length > 0) Object.assign(row, refuse(`The arguments are not valid: ${problems.join("; ")}.`));
    else Object.assign(row, consultLedger(row, tool, plan));
    rows.push(row);
  }
  return rows.slice(plan.own.length);
}

function readArguments(json: string, tool: Tool | undefined): [args: unknown, problems: string[]] {
  try {
    const args = parseJson(json);
    return [args, tool?.check(args) ?? []];
  } catch (error) {
    return [undefined, [(error as Error).message]];
  }
}

function refuse(why: string): Partial<CallRow> {
  return { state: "invalid", result: `${why} Nothing ran.` };
}

/**
 * The turn, the tool, the arguments and the occurrence; never the provider's call id, which changes on a retry.
 * Asking again after a failure, a denial or an unknown outcome is the same occurrence, not the next one.
 */
function nextKey(before: CallRow[], identity: string[]): string {
  for (let occurrence = 0; ; occurrence++) {
    const key = hash("sha256", JSON.stringify([...identity, occurrence])).slice(0, 32);
    const used = before.some((call) => call.idempotencyKey === key && ["requested", "succeeded"].includes(call.state));
    if (!used) return key;
  }
}

function consultLedger(call: CallRow, tool: Tool, { own, others }: Plan): Partial<CallRow> {
  if (!tool.sideEffects) return { approval: tool.needsApproval ? "pending" : null };
  const twins = others.filter((other) => other.idempotencyKey === call.idempotencyKey);
  const done = twins.find((twin) => twin.state === "succeeded");
  if (done) return { state: "succeeded", result: done.result, reused: true };

  // Models reword arguments, so any earlier start of this tool may be this very call. It is known to be another one
  // only if the model has already asked for this call beside it, or after hearing of it, with no doubt raised.
  const distinct = (start: CallRow): boolean =>
    twins.some((twin) => twin.attemptId === start.attemptId && twin.round >= start.round && !raisedDoubt(twin)) &&
    !(start.idempotencyKey === call.idempotencyKey && start.state !== "failed");
  const starts = others.filter((other) => wasStarted(other) && !distinct(other));
  const earlier = [...starts, ...own.filter(({ state }) => state === "unknown")]
    .filter((other) => other.toolId === tool.id)
    .map((other) => ({ arguments: other.arguments, state: other.state }));
  return { earlier, approval: earlier.length > 0 || tool.needsApproval ? "pending" : null };
}

function wasStarted({ state, reused }: CallRow): boolean {
  return !reused && ["started", "succeeded", "failed", "unknown"].includes(state);
}

function raisedDoubt({ earlier }: CallRow): boolean {
  return (earlier as unknown[]).length > 0;
}
