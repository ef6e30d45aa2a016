import { db, type Queryable } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import type { Attempt } from "@/lib/protocol/attempt";
import type { QueuedMessage } from "@/lib/protocol/conversation";
import { ApiError, isApiError } from "@/lib/protocol/error";
import { admit } from "../admission";
import { type Asker, beginAttempt, lockForRequest } from "../begin";
import { type NewTurn, planTurn } from "../commands";
import type { Runtime } from "../runtime";
import { type QueuedRow, readQueue, toQueuedMessage } from "./records";

const maxQueued = 20;

/** Sends a turn or, while the answer before it is not over, checks it in the same way and stores it for later. */
export async function sendOrQueue(
  runtime: Runtime,
  asker: Asker,
  conversationId: string,
  input: NewTurn,
): Promise<Attempt | QueuedMessage> {
  const { userId, idempotency } = asker;
  const plan = await planTurn(userId, conversationId, input);

  async function queueIfBusy(tx: Queryable): Promise<QueuedRow | null> {
    const state = await lockForRequest(tx, asker, conversationId);
    if (state.queuedId) return tx.queuedMessage.findUniqueOrThrow({ where: { id: state.queuedId } });
    const queue = await readQueue(conversationId, tx);
    const mustWait = state.busy || state.recoveryDue || queue.some((message) => message.state === "waiting");
    if (state.repeatId || !state.headAttemptId || !mustWait) return null;
    if (queue.length >= maxQueued) {
      throw new ApiError(409, "queue_full", `${maxQueued} messages are queued here, which is the limit.`);
    }

    const { turn, model, effort, recover } = await plan(tx, state);
    await admit(tx, { userId, origin: state.origin, model }, state.denied);
    const { text, presetId } = turn;
    const json = { schema: turn.schema ?? undefined, attachments: turn.attachments as Prisma.InputJsonValue };
    const key = { requestKey: idempotency?.key, requestHash: idempotency?.hash };
    const place = { userId, conversationId, followsId: state.headAttemptId };
    return tx.queuedMessage.create({
      data: { ...place, text, presetId, ...json, model: model.id, effort, recover, ...key },
    });
  }

  for (;;) {
    const queued = await db().$transaction(queueIfBusy);
    if (queued) return toQueuedMessage(queued);
    try {
      return await beginAttempt(runtime, asker, conversationId, plan);
    } catch (error) {
      // Another answer began between the two transactions, so the message has something to wait for after all.
      if (!isApiError(error) || error.code !== "attempt_live") throw error;
    }
  }
}
