import { setTimeout as sleep } from "node:timers/promises";
import { isDatabaseError, isOutage, retryDelayMs, throughOutage } from "@/lib/db/errors";
import type { Ending } from "@/lib/protocol/status";
import { logError } from "@/lib/telemetry/logger";
import { endAttempt } from "./end";
import type { AttemptLog } from "./log";
import { numbered } from "./read";
import { type Job, Rounds } from "./rounds";
import { runtime } from "./runtime";
import { parkAttempt, parked } from "./sql/park-attempt";

const storageError: Ending = { kind: "broken", reason: "storage_error" };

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
  try {
    const result = await new Rounds(log, job).run();
    await log.flush();
    if (log.lost) ending = storageError;
    else if (result === "needs approval") return await park(log);
    else ending = result;
  } catch (error) {
    logError("an attempt failed in the server", error, { attemptId: log.fence.id });
    ending = log.halted ?? (isDatabaseError(error) ? storageError : { kind: "broken", reason: "server_error" });
    await log.flush();
  }
  await end(log, ending);
  if (ending.kind === "completed") runtime().onCompleted?.(job);
}

/** Waiting for the person holds no process: any replica can take the attempt up again. */
async function park(log: AttemptLog): Promise<void> {
  const { fence, seq } = log;
  if (await throughOutage(() => parkAttempt(fence))) runtime().hub.publish(fence.id, numbered(fence.id, seq, [parked]));
}

/** Keeps at it until Postgres takes the ending. If somebody else has ended the attempt, the fence makes this a no-op. */
async function end({ fence, diagnostics, halted }: AttemptLog, intended: Ending): Promise<void> {
  const quiet = !halted && intended.kind !== "broken";
  let ending = intended;
  for (;;) {
    try {
      await endAttempt(runtime(), fence.id, ending, { fence, diagnostics, quiet });
      return;
    } catch (error) {
      if (!isOutage(error)) {
        if (ending !== storageError) logError("Postgres refused an ending", error, { attemptId: fence.id });
        ending = storageError;
      }
    }
    await sleep(ending === intended ? retryDelayMs : 1000, undefined, { ref: false });
  }
}
