import { config } from "@/lib/config";
import { retryDuringOutage } from "@/lib/db/errors";
import type { Turn } from "@/lib/db/generated/client";
import type { AttemptLog } from "@/lib/log/attempt-log";
import type { CallRow } from "@/lib/log/read-attempts";
import { callEvent } from "@/lib/log/to-attempt";
import type { RoundResult } from "@/lib/providers/types";
import type { Tool } from "@/lib/tools/tool";
import { executeCall } from "./execute-call";
import { planCalls, whyInvalid } from "./plan-calls";
import { otherSideEffects, recordCalls, recordHeard, skipCall, startCall, takeOverKey } from "./records";

/** One live attempt's tool calls. Each is recorded before it runs, and again after. */
export class Ledger {
  constructor(
    private readonly log: AttemptLog,
    private readonly turn: Turn,
    private readonly tools: Tool[],
    /** Not empty if the attempt is going on after an approval. */
    public calls: CallRow[],
  ) {}

  /** Stores a round's calls, each with what is to become of it. Nothing runs yet. */
  async record(round: RoundResult, textOffset: number): Promise<void> {
    const { log, turn, tools } = this;
    const { fence, userId } = log;
    // The text before a call is stored before the call is.
    await log.flush();
    const others = await retryDuringOutage(() => otherSideEffects(fence.id, turn), log.signal);
    const plan = { userId, attemptId: fence.id, turnId: turn.id, textOffset, tools, own: this.calls, others };
    const calls = await planCalls(round, plan);
    if (!(await this.#fenced(() => recordCalls(fence, calls)))) return;
    this.calls = [...this.calls, ...calls];
    for (const call of calls) log.append(callEvent(call));
  }

  /** Runs every call that is still `requested`, in parallel. */
  async runRequested(): Promise<void> {
    const running = this.calls.map(async (call) => {
      if (call.state !== "requested") return call;
      const settled = await this.#run(call);
      this.log.append(callEvent(settled));
      return settled;
    });
    this.calls = await Promise.all(running);
  }

  /** Notes that the results so far have reached the model. A call whose outcome is unknown had none to give. */
  async markHeard(): Promise<void> {
    const told = this.calls.filter(({ heardAt, state }) => !heardAt && state !== "unknown");
    if (told.length === 0) return;
    const heardAt = new Date();
    await retryDuringOutage(() => recordHeard(told, heardAt), this.log.signal);
    for (const call of told) this.log.append(callEvent(Object.assign(call, { heardAt })));
  }

  async #run(call: CallRow): Promise<CallRow> {
    const { userId, signal } = this.log;
    const tool = this.tools.find(({ id }) => id === call.toolId);
    if (!tool) return this.#skip(call, { state: "invalid", result: "This tool is no longer available. Nothing ran." });
    if (call.approval) {
      // An approval can take days, in which the tool may change and a late result may come.
      const invalid = await whyInvalid(tool, call.arguments, userId);
      if (invalid) return this.#skip(call, { state: "invalid", result: invalid });
      const done = call.sideEffects && (await retryDuringOutage(() => takeOverKey(call, this.turn.id), signal));
      if (done) return this.#skip(call, { state: "succeeded", result: done.result, reused: true });
    }
    if (!(await this.#start(call))) return call;
    this.log.append(callEvent({ ...call, state: "started" }));
    return executeCall(tool, call, { userId, conversationId: this.turn.conversationId, signal });
  }

  /** A write that took half a lease is made again: this process may have been frozen, and its attempt ended meanwhile. */
  async #start(call: CallRow): Promise<boolean> {
    const askedAt = Date.now();
    if (!(await this.#fenced(() => startCall(this.log.fence, call.id)))) return false;
    const stale = Date.now() - askedAt > (config().settings.HOLDFAST_LEASE_SECONDS * 1000) / 2;
    return stale ? this.#start(call) : true;
  }

  async #skip(call: CallRow, change: Partial<CallRow>): Promise<CallRow> {
    const skipped = { ...call, ...change };
    return (await this.#fenced(() => skipCall(this.log.fence, skipped))) ? skipped : call;
  }

  /** Makes a write that gives false if the fence has lapsed. Says whether the attempt may go on. */
  async #fenced(write: () => Promise<boolean>): Promise<boolean> {
    const { signal } = this.log;
    if (!signal.aborted && !(await retryDuringOutage(write, signal))) this.log.close("revoked");
    return !signal.aborted;
  }
}
