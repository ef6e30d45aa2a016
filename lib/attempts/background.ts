import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { db } from "@/lib/db/client";
import { isOutage } from "@/lib/db/errors";
import type { Fence } from "@/lib/log/fence";
import { logError } from "@/lib/telemetry/logger";
import { endAttempt } from "./end";
import { leaseMs } from "./lease";
import { sendDueMessages } from "./queue/send";
import { beginDueRecoveries } from "./recovery/begin";
import type { Runtime } from "./runtime";
import { deleteTransient } from "./sql/delete-transient";

/** Takes a lease, and starts what a process does unasked. Gives the function that drains it and stops all that. */
export async function startRuntime(runtime: Runtime): Promise<(graceMs: number) => Promise<void>> {
  const { hub, activity, writer, lease, processId } = runtime;
  const stopped = new AbortController();
  const every = async (ms: number, task: () => Promise<unknown>): Promise<void> => {
    while (!stopped.signal.aborted) {
      await task().catch(logUnlessOutage);
      await sleep(ms, undefined, { ref: false });
    }
  };

  const reaper = pLimit(3);
  const reap = (fence: Fence): Promise<unknown> =>
    endAttempt(runtime, fence.id, { kind: "broken", reason: "server_lost" }, { fence }).catch(logUnlessOutage);
  async function heartbeat(): Promise<void> {
    const orphans = await lease.renew();
    // Not awaited: a thousand endings must not delay the next heartbeat.
    if (reaper.activeCount === 0) void reaper.map(orphans, reap);
  }

  await lease.renew();
  // A heartbeat does not wait for the one before it, which may be stuck for longer than the lease lasts.
  const heartbeats = setInterval(() => heartbeat().catch(logUnlessOutage), leaseMs() / 5).unref();
  void every(50, () => hub.poll());
  void every(500, () => writer.checkFences());
  void every(2000, () => hub.dismissDisabledUsers());
  void every(200, () => activity.poll());
  void every(30_000, () => activity.forgetOld());
  void every(60_000, deleteTransient);
  void every(250, async () => runtime.hasRoom && beginDueRecoveries(runtime));
  void every(250, async () => runtime.hasRoom && sendDueMessages(runtime));

  return async (graceMs) => {
    await runtime.drain(graceMs);
    stopped.abort();
    clearInterval(heartbeats);
    if (writer.logs.size === 0) await db().lease.deleteMany({ where: { processId } }).catch(logUnlessOutage);
  };
}

function logUnlessOutage(error: unknown): void {
  if (!isOutage(error)) logError("a background task failed", error);
}
