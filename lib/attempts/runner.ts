import { cannotWrite, isDatabaseError, retryWhile } from "@/lib/db/errors";
import type { AttemptLog } from "@/lib/log/attempt-log";
import { numbered } from "@/lib/protocol/events";
import type { BreakReason } from "@/lib/protocol/status";
import { logError } from "@/lib/telemetry/logger";
import { endAttempt } from "./end";
import { type Job, type Result, runRounds } from "./rounds";
import type { Runtime } from "./runtime";
import { parkAttempt, parked } from "./sql/park-attempt";

/** Runs an attempt that this process has claimed. Nothing waits for it: it outlives the request that began it. */
export function launch(runtime: Runtime, job: Job): void {
  const { id, epoch, userId, lastSeq } = job.stored;
  const log = runtime.writer.open({ id, ownerId: runtime.processId, epoch }, userId, lastSeq);
  const running = run(runtime, log, job).finally(() => runtime.writer.remove(log));
  void runtime.track(id, running);
}

async function run(runtime: Runtime, log: AttemptLog, job: Job): Promise<void> {
  const result = await (job.run ?? runRounds)(log, job).catch((error) => broken(whyBroken(log, error)));
  await log.flush();
  if (log.state.name === "revoked") return;
  try {
    await finish(runtime, log, log.state.name === "failed" ? broken("storage_error") : result);
  } catch (error) {
    logError("an attempt could not be ended as it should", error, { attemptId: log.fence.id });
    // Should this fail too, the attempt has no runner, and the next heartbeat finds it.
    await finish(runtime, log, broken("server_error")).catch(() => {});
  }
}

/** Stores the result, however long Postgres takes to accept writes. */
function finish(runtime: Runtime, log: AttemptLog, result: Result): Promise<void> {
  const { fence, diagnostics } = log;
  if (result === "needs approval") return retryWhile(cannotWrite, () => park(runtime, log));
  const { ending, structured } = result;
  return retryWhile(cannotWrite, () => endAttempt(runtime, fence.id, ending, { fence, diagnostics, structured }));
}

/** Waiting for the person holds no process: any replica can take the attempt up again. */
async function park({ hub }: Runtime, { fence, seq }: AttemptLog): Promise<void> {
  if (await parkAttempt(fence)) hub.publish(fence.id, numbered(fence.id, seq, [parked]));
}

function whyBroken({ state, fence }: AttemptLog, error: unknown): BreakReason {
  if (state.name === "stopping") return state.reason;
  if (state.name === "open") logError("an attempt failed in the server", error, { attemptId: fence.id });
  return isDatabaseError(error) ? "storage_error" : "server_error";
}

function broken(reason: BreakReason): Result {
  return { ending: { kind: "broken", reason } };
}
