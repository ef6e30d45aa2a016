import { hash, randomUUID } from "node:crypto";
import { stringify as canonical } from "safe-stable-stringify";
import { parseExactly } from "@/lib/json/exact";
import type { CallRow } from "@/lib/log/read-attempts";
import { truncate } from "@/lib/protocol/text";
import type { RequestedCall, RoundResult } from "@/lib/providers/types";
import type { Tool } from "@/lib/tools/tool";
import { classifyRepeat } from "./classify-repeat";

export type Plan = {
  userId: string;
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
export async function planCalls(round: RoundResult, plan: Plan): Promise<CallRow[]> {
  const runnable = round.ending.kind === "completed" && round.calls.every((call) => call.whole);
  const rows: CallRow[] = [];
  for (const call of round.calls) {
    const tool = plan.tools.find(({ name }) => name === call.name);
    const row = newRow(call, tool, plan, [...plan.own, ...rows]);
    const fate = runnable ? await decide(row, tool, plan) : ({ state: call.whole ? "abandoned" : "invalid" } as const);
    rows.push({ ...row, ...fate });
  }
  if (runnable && rows[0]) rows[0].providerItems = (round.providerItems ?? null) as CallRow["providerItems"];
  return rows;
}

async function decide(call: CallRow, tool: Tool | undefined, { userId, own, others }: Plan): Promise<Partial<CallRow>> {
  if (!tool) return { state: "invalid", result: `There is no tool named ${JSON.stringify(call.name)}. Nothing ran.` };
  const invalid = await whyInvalid(tool, call.arguments, userId);
  if (invalid) return { state: "invalid", result: invalid };

  const repeat = classifyRepeat(call, tool, [...others, ...own]);
  switch (repeat.action) {
    case "run":
      return { approval: tool.needsApproval ? "pending" : null };
    case "reuse":
      return { state: "succeeded", result: repeat.done.result, reused: true };
    case "ask":
      return { approval: "pending", earlier: repeat.earlier.map(summary) };
  }
}

function summary(call: CallRow): { arguments: string; state: string; result: string | null } {
  return { arguments: call.arguments, state: call.state, result: call.result && truncate(call.result, 1000) };
}

/** Why the tool cannot be sent exactly these arguments, in words for the model. Nothing, if it can. */
export async function whyInvalid(tool: Tool, json: string, userId: string): Promise<string | undefined> {
  const parsed = parseArguments(json);
  const problems = "problem" in parsed ? [parsed.problem] : await tool.check(parsed.args, userId);
  if (problems.length === 0) return undefined;
  return `The arguments are not valid: ${problems.join("; ").replace(/\.$/, "")}. Nothing ran.`;
}

function parseArguments(json: string): { args: unknown } | { problem: string } {
  try {
    return { args: parseExactly(json) };
  } catch (error) {
    return { problem: (error as Error).message };
  }
}

/**
 * The turn, the tool, the arguments and the occurrence; never the provider's call id, which changes on a retry.
 * Asking again after a failure, a denial or an unknown outcome is the same occurrence, not the next one.
 */
function idempotencyKey(turnId: string, toolId: string, json: string, before: CallRow[]): string {
  const parsed = parseArguments(json);
  const args = "args" in parsed ? canonical(parsed.args) : json;
  const taken = before.filter(({ state }) => state === "requested" || state === "succeeded");
  const used = new Set(taken.map((call) => call.idempotencyKey));
  for (let occurrence = 0; ; occurrence++) {
    const key = hash("sha256", JSON.stringify([turnId, toolId, args, occurrence])).slice(0, 32);
    if (!used.has(key)) return key;
  }
}

function newRow(call: RequestedCall, tool: Tool | undefined, plan: Plan, before: CallRow[]): CallRow {
  const toolId = tool?.id ?? call.name;
  return {
    id: randomUUID(),
    attemptId: plan.attemptId,
    name: call.name,
    title: tool?.title || null,
    toolId,
    arguments: call.arguments,
    whole: call.whole,
    sideEffects: tool?.sideEffects ?? false,
    state: "requested",
    result: null,
    reused: false,
    resolved: false,
    noEffect: false,
    reruns: 0,
    approval: null,
    earlier: [],
    heardAt: null,
    idempotencyKey: idempotencyKey(plan.turnId, toolId, call.arguments, before),
    claimedKey: null,
    rerunBy: null,
    round: (plan.own.at(-1)?.round ?? 0) + 1,
    position: before.length,
    textOffset: plan.textOffset,
    providerCallId: call.id,
    providerItems: null,
  };
}
