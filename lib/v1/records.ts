import { db, type Queryable } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { prepared } from "@/lib/db/prepared-statements";
import type { Ended } from "@/lib/features";
import { readAttempts, type StoredAttempt } from "@/lib/log/read-attempts";
import type { Attempt } from "@/lib/protocol/attempt";
import { ApiError } from "@/lib/protocol/error";
import type { Delta } from "@/lib/protocol/events";

// A request is stored as a conversation of its own, with one empty turn and one attempt.

export const origins = { plain: "v1", background: "v1-background" } as const;

/** The type and the length of a delta. */
type Piece = [Delta["type"], number];

export async function createConversation(
  tx: Queryable,
  id: string,
  userId: string,
  background: boolean,
): Promise<string> {
  await tx.$executeRaw`${prepared}
    INSERT INTO "Conversation" (id, "userId", origin, "createdAt", "updatedAt") VALUES (${id}::uuid, ${userId},
      ${background ? origins.background : origins.plain}, timezone('UTC', now()), timezone('UTC', now()))`;
  return id;
}

/** Those of the person's responses that are still kept. */
export function findResponses(
  userId: string,
  which: Prisma.Sql,
  of = Object.values(origins),
): Promise<StoredAttempt[]> {
  return readAttempts(
    db(),
    Prisma.sql`a."userId" = ${userId} AND ${which}
      AND (SELECT origin FROM "Conversation" WHERE id = a."conversationId") = ANY(${of})`,
  );
}

export async function backgroundResponse(userId: string, id: string): Promise<StoredAttempt> {
  const [stored] = await findResponses(userId, Prisma.sql`a.id = ${id}::uuid`, [origins.background]);
  if (stored) return stored;
  throw new ApiError(404, "not_found", "There is no such background response. One is kept for an hour after it ends.");
}

/** An ending joins the deltas into one text. A stream that is read again must be cut as before, to be numbered as before. */
export async function savePieces(tx: Queryable, { attempt, conversation, events }: Ended): Promise<void> {
  if (conversation.origin !== origins.background) return;
  const pieces = events.flatMap((event): Piece[] => ("delta" in event ? [[event.type, event.delta.length]] : []));
  await tx.$executeRaw`
    UPDATE "Attempt" SET diagnostics = diagnostics || ${JSON.stringify({ pieces })}::jsonb WHERE id = ${attempt.id}::uuid`;
}

export function piecesOf({ diagnostics }: Attempt): Piece[] {
  return (diagnostics as { pieces?: Piece[] }).pieces ?? [];
}
