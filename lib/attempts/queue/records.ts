import { db, type Queryable } from "@/lib/db/client";
import { Prisma, type QueuedMessage as QueuedRow } from "@/lib/db/generated/client";
import type { QueuedMessage } from "@/lib/protocol/conversation";
import { ApiError } from "@/lib/protocol/error";

export type { QueuedRow };

export const unsent = { state: { not: "withdrawn" } } as const;

export function toQueuedMessage({ id, text, schema, attachments, state, held }: QueuedRow): QueuedMessage {
  return { id, text, schema, attachments, state, held } as QueuedMessage;
}

export async function readQueue(conversationId: string, tx: Queryable = db()): Promise<QueuedMessage[]> {
  const rows = await tx.queuedMessage.findMany({ where: { conversationId, ...unsent }, orderBy: { position: "asc" } });
  return rows.map(toQueuedMessage);
}

/** A message that has been sent has no row, and so gets the same answer as somebody else's. */
export function noLongerQueued(): ApiError {
  return new ApiError(404, "not_found", "That message is no longer queued. It may have been sent.");
}

/** The first message that waits for each answer which is over: ended, and with no recovery due. */
export function nextInQueues(limit: number): Promise<QueuedRow[]> {
  return db().$queryRaw<QueuedRow[]>`
    SELECT * FROM (
      SELECT DISTINCT ON (q."followsId") q.* FROM "QueuedMessage" q JOIN "Attempt" a ON a.id = q."followsId"
      WHERE q.state = 'waiting' AND a."endedAt" IS NOT NULL AND a."recoverAt" IS NULL ORDER BY q."followsId", q.position
    ) firsts ORDER BY position LIMIT ${limit}`;
}

/** What waited for one attempt now waits for the next: its recovery, or the answer to the message ahead. */
export async function passQueueOn(tx: Queryable, fromId: string, toId: string): Promise<void> {
  await tx.queuedMessage.updateMany({ where: { followsId: fromId, state: "waiting" }, data: { followsId: toId } });
}

/** Holds a message that is still waiting, and with it those behind, which may depend on it. */
export async function holdQueue(
  { id }: QueuedRow,
  { code, message }: Pick<ApiError, "code" | "message">,
): Promise<void> {
  await db().$executeRaw`
    UPDATE "QueuedMessage" SET state = 'held', held = ${JSON.stringify({ code, message })}::json
    WHERE state = 'waiting' AND "followsId" = (SELECT "followsId" FROM "QueuedMessage" WHERE id = ${id}::uuid AND state = 'waiting')`;
}

/** Either this or the sending finds the message still there, never both. */
export async function withdrawMessage(userId: string, id: string): Promise<void> {
  const { count } = await db().queuedMessage.updateMany({
    where: { id, userId },
    data: { state: "withdrawn", held: Prisma.DbNull, text: "", schema: Prisma.DbNull, attachments: [] },
  });
  if (count === 0) throw noLongerQueued();
}
