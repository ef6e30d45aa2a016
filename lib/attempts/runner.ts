import { cannotWrite, isDatabaseError, retryWhile, throughOutage } from "@/lib/db/errors";
import type { Structured } from "@/lib/protocol/attempt";
import type { Ending } from "@/lib/protocol/status";
import { withLearnedWindow } from "@/lib/providers/capabilities";
import { logError } from "@/lib/telemetry/logger";
import { endAttempt } from "./end";
import type { AttemptLog } from "./log";
import { numbered } from "./read";
import { type Job, Rounds } from "./rounds";
import { runtime } from "./runtime";
import { parkAttempt, parked } from "./sql/park-attempt";

const storageError: Ending = { kind: "broken", reason: "storage_error" };
const serverError: Ending = { kind: "broken", reason: "server_error" };

/** Runs an attempt that this process has claimed. Nothing waits for it: it outlives the request that began it. */
export function launch(job: Job): void {
  const { processId, writer } = runtime();
  const { id, epoch, userId, lastSeq } = job.stored;
  const log = writer.open({ id, ownerId: processId, epoch }, userId, lastSeq);
  const running = run(log, job).finally(() => writer.close(log));
  void runtime().track(id, running);
}

async function run(log: AttemptLog, job: Job): Promise<void> {
  let ending: Ending;
  let structured: Structured | undefined;
  try {
    const rounds = new Rounds(log, { ...job, model: withLearnedWindow(job.model, job.stored.conversationId) });
    const result = await rounds.run();
    await log.flush();
    if (log.lost) ending = storageError;
    else if (result === "needs approval") return await park(log);
    else ending = result;
    if (ending.kind === "completed") structured = await rounds.structured();
  } catch (error) {
    logError("an attempt failed in the server", error, { attemptId: log.fence.id });
    ending = log.halted ?? (isDatabaseError(error) ? storageError : serverError);
    await log.flush();
  }
  await end(log, ending, structured);
  if (ending.kind === "completed") runtime().onCompleted?.(job);
}

/** Waiting for the person holds no process: any replica can take the attempt up again. */
async function park(log: AttemptLog): Promise<void> {
  const { fence, seq } = log;
  if (await throughOutage(() => parkAttempt(fence))) runtime().hub.publish(fence.id, numbered(fence.id, seq, [parked]));
}

/** Waits for Postgres to take the ending. If somebody else has ended the attempt, the fence makes this a no-op. */
async function end({ fence, diagnostics, halted }: AttemptLog, ending: Ending, structured?: Structured): Promise<void> {
  const quiet = !halted && ending.kind !== "broken";
  const write = (work: () => Promise<unknown>): Promise<unknown> => retryWhile(cannotWrite, work);
  try {
    await write(() => endAttempt(runtime(), fence.id, ending, { fence, diagnostics, structured, quiet }));
  } catch (error) {
    logError("an attempt could not be ended as it should", error, { attemptId: fence.id });
    // Should this fail too, the attempt has no runner, and the next heartbeat finds it.
    await write(() => endAttempt(runtime(), fence.id, serverError, { fence })).catch(() => {});
  }
}
