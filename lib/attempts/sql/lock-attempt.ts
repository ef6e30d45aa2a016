import type { Queryable } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { prepared } from "@/lib/db/prepared-statements";
import type { Ended } from "@/lib/features";
import { type Fence, isHeld } from "@/lib/log/fence";

/** A process that freezes inside a transaction must not keep its locks. Local, so that it suits PgBouncer. */
export const releaseIfFrozen = Prisma.sql`set_config('idle_in_transaction_session_timeout', '4s', true)`;

/**
 * Locks an attempt that is live and, if a fence is given, still under it. Gives its conversation, or else nothing.
 * Read its events in a later statement: this one cannot see a batch that it has waited for, which would be shown and
 * then lost.
 */
export async function lockLiveAttempt(
  tx: Queryable,
  id: string,
  fence?: Fence,
): Promise<Ended["conversation"] | undefined> {
  const live = fence ? isHeld(fence.ownerId, fence.epoch) : Prisma.sql`a."endedAt" IS NULL`;
  const [conversation] = await tx.$queryRaw<Ended["conversation"][]>`${prepared}
    SELECT c.id, c."userId", c.origin, c."titlePending"
    FROM ${releaseIfFrozen}, "Attempt" a JOIN "Conversation" c ON c.id = a."conversationId"
    WHERE a.id = ${id}::uuid AND ${live} FOR NO KEY UPDATE OF a`;
  return conversation;
}
