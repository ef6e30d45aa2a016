import { db } from "@/lib/db/client";
import { findAttempt, type ReadAttempt } from "@/lib/log/read-attempts";
import type { Recovery } from "@/lib/protocol/attempt";
import { ApiError, isApiError } from "@/lib/protocol/error";
import { beginAttempt, type Plan } from "../begin";
import { modelOf, planFollowUp } from "../commands";
import { passQueueOn } from "../queue/records";
import type { Runtime } from "../runtime";
import { gaveUp, maxDelayMs } from "./plan";
import { claimDueRecoveries, settleRecovery } from "./records";

type Due = Extract<Recovery, { state: "due" }>;

// When a thousand fall due together, one process begins this many at a time, and runs no more than this many at once.
const perPoll = 10;
const maxRunning = 200;

/** Begins some of the recoveries that are due, whichever process their attempts broke on. */
export async function beginDueRecoveries(runtime: Runtime): Promise<void> {
  const { recovering, writer } = runtime;
  for (const id of recovering) if (!writer.logs.has(id)) recovering.delete(id);
  for (const id of await claimDueRecoveries(Math.min(perPoll, maxRunning - recovering.size))) {
    const broken = await findAttempt(id);
    const recovery = broken?.recovery as Recovery | null | undefined;
    if (broken && recovery?.state === "due") await beginOrGiveUp(runtime, broken, recovery);
  }
}

/** Where there is only no room just now, it stays due and is claimed again. */
async function beginOrGiveUp(runtime: Runtime, broken: ReadAttempt, due: Due): Promise<void> {
  if (+broken.readAt - Date.parse(due.at) > maxDelayMs) {
    await settleRecovery(db(), broken.id, gaveUp("overdue"));
    return;
  }
  try {
    runtime.recovering.add(await begin(runtime, broken, due));
  } catch (error) {
    if (!isApiError(error)) throw error;
    if (error.status === 503 || error.code === "too_many_live_attempts") return;
    await settleRecovery(db(), broken.id, { state: "gave_up", code: error.code, message: error.message });
  }
}

/** An ordinary Continue or Retry, admitted as the person's would be. The key makes it the only one. */
async function begin(runtime: Runtime, broken: ReadAttempt, due: Due): Promise<string> {
  const { id, userId, conversationId } = broken;
  const model = await modelOf({ model: due.model, imported: false });
  const plan: Plan = async (tx, { headAttemptId }, attemptId) => {
    if (headAttemptId !== id || !(await settleRecovery(tx, id, { state: "begun", attemptId }))) {
      throw new ApiError(409, "conversation_changed", "The conversation has moved on.");
    }
    await passQueueOn(tx, id, attemptId);
    const planned = await planFollowUp(tx, broken, due.kind, model);
    return { ...planned, automatic: true, ...(planned.turn.schema !== null && { continuesId: null }) };
  };
  const asker = { userId, idempotency: { key: `recovery:${id}`, hash: "recovery" } };
  return (await beginAttempt(runtime, asker, conversationId, plan)).id;
}
