import { config } from "@/lib/config";
import { throughOutage } from "@/lib/db/errors";
import type { Tool } from "@/lib/tools/tool";
import { executeCall } from "./execute-call";
import { skipCall, startCall, takeOverKey } from "./ledger";
import type { AttemptLog } from "./log";
import { whyInvalid } from "./plan-calls";
import { callEvent } from "./read";
import type { CallRow } from "./sql/read-attempts";

type Scope = { log: AttemptLog; tools: Tool[]; userId: string; conversationId: string; turnId: string };

/** Runs every call that is still `requested`, in parallel, and gives all the rows as they then stand. */
export function runCalls(calls: CallRow[], scope: Scope): Promise<CallRow[]> {
  return Promise.all(
    calls.map(async (call) => {
      if (call.state !== "requested") return call;
      const settled = await runCall(call, scope);
      scope.log.append(callEvent(settled));
      return settled;
    }),
  );
}

async function runCall(call: CallRow, { log, tools, userId, conversationId, turnId }: Scope): Promise<CallRow> {
  const { fence, signal } = log;
  const fenced = async (write: () => Promise<boolean>): Promise<boolean> => {
    if (!signal.aborted && !(await throughOutage(write, signal))) log.abandon();
    return !signal.aborted;
  };
  const skip = async (change: Partial<CallRow>): Promise<CallRow> =>
    (await fenced(() => skipCall(fence, { ...call, ...change }))) ? { ...call, ...change } : call;

  const tool = tools.find(({ id }) => id === call.toolId);
  if (!tool) return skip({ state: "invalid", result: "This tool is no longer available. Nothing ran." });
  if (call.approval) {
    // An approval can take days, in which the tool may change and a late result may come.
    const invalid = await whyInvalid(tool, call.arguments, userId);
    if (invalid) return skip({ state: "invalid", result: invalid });
    const done = call.sideEffects && (await throughOutage(() => takeOverKey(call, turnId), signal));
    if (done) return skip({ state: "succeeded", result: done.result, reused: true });
  }

  // An acknowledgement that took half a lease may be stale: this process may have been frozen, and reaped meanwhile.
  let askedAt = 0;
  const start = (): Promise<boolean> => {
    askedAt = Date.now();
    return startCall(fence, call.id);
  };
  do if (!(await fenced(start))) return call;
  while (Date.now() - askedAt > config().settings.HOLDFAST_LEASE_SECONDS * 500);

  log.append(callEvent({ ...call, state: "started" }));
  return executeCall(tool, call, { userId, conversationId, signal });
}
