import { db } from "@/lib/db/client";
import type { JsonSchema } from "@/lib/json/schema";
import type { Attachment } from "@/lib/protocol/attachment";
import type { Attempt } from "@/lib/protocol/attempt";
import { ApiError, isApiError } from "@/lib/protocol/error";
import { isInDoubt } from "@/lib/protocol/verdict";
import { beginAttempt } from "../begin";
import { planTurn } from "../commands";
import type { Runtime } from "../runtime";
import { holdQueue, nextInQueues, noLongerQueued, passQueueOn, type QueuedRow, unsent } from "./records";

const perPoll = 10;
const movedOn = { code: "conversation_changed", message: "The conversation went on without it." };

/** Sends or holds the messages whose turn has come. Any process may: each leaves the queue as its attempt is stored. */
export async function sendDueMessages(runtime: Runtime): Promise<void> {
  for (const message of await nextInQueues(perPoll)) {
    try {
      await checkAnswerBefore(message);
      await send(runtime, message, message.followsId);
    } catch (error) {
      if (!isApiError(error)) throw error;
      // This process has no room. The message waits for one that has.
      if (error.status === 503) return;
      await holdQueue(message, ["attempt_live", "conversation_changed"].includes(error.code) ? movedOn : error);
    }
  }
}

/** The person's own word to send a message, however the answer before it ended. */
export async function sendQueuedNow(runtime: Runtime, userId: string, id: string): Promise<Attempt> {
  const message = await db().queuedMessage.findFirst({ where: { id, userId, ...unsent } });
  if (!message) throw noLongerQueued();
  return send(runtime, message);
}

/** A message was written for a whole answer, and for a world in which every call had a known outcome. */
async function checkAnswerBefore({ followsId }: QueuedRow): Promise<void> {
  const answer = await db().attempt.findUnique({ where: { id: followsId }, select: { status: true, turnId: true } });
  if (answer?.status !== "completed") {
    throw new ApiError(409, "answer_unfinished", "The answer before it did not finish.");
  }
  const calls = await db().toolCall.findMany({ where: { attempt: { turnId: answer.turnId } } });
  if (calls.some(isInDoubt)) {
    throw new ApiError(409, "answer_in_doubt", "A tool call before it may or may not have taken effect.");
  }
}

async function send(runtime: Runtime, message: QueuedRow, follows?: string): Promise<Attempt> {
  const {
    id,
    userId,
    conversationId,
    text,
    model,
    effort,
    presetId,
    recover,
    requestKey: key,
    requestHash: hash,
  } = message;
  const schema = (message.schema as JsonSchema | null) ?? undefined;
  const attachments = (message.attachments as Attachment[]).map((file) => file.id);
  const plan = await planTurn(userId, conversationId, {
    text,
    model,
    effort,
    presetId,
    recover,
    schema,
    attachments,
    follows,
  });
  const asker = { userId, idempotency: key && hash ? { key, hash } : undefined };
  return beginAttempt(runtime, asker, conversationId, async (tx, state, attemptId) => {
    const { count } = await tx.queuedMessage.deleteMany({ where: { id, state: message.state } });
    if (count === 0) throw noLongerQueued();
    await passQueueOn(tx, message.followsId, attemptId);
    return plan(tx, state);
  });
}
