import type { Queryable } from "@/lib/db/client";
import { prepared } from "@/lib/db/prepared-statements";
import { notFound } from "@/lib/protocol/error";
import { releaseIfFrozen } from "./lock-attempt";

/** All that decides whether an attempt may begin. */
export type AdmissionState = {
  origin: string;
  headAttemptId: string | null;
  headDepth: number | null;
  /** The conversation has a live attempt. */
  busy: boolean;
  /** The attempt at its tip has broken, and is about to be recovered. */
  recoveryDue: boolean;
  liveForUser: number;
  denied: string[];
  /** The attempt or the queued message that the same idempotency key has already made, and the hash of that request. */
  repeatId: string | null;
  queuedId: string | null;
  repeatHash: string | null;
};

/** One person's attempts begin one at a time, on all replicas, so that what is counted under this lock stays true. */
export async function lockUser(tx: Queryable, userId: string): Promise<void> {
  await tx.$executeRaw`${prepared} SELECT ${releaseIfFrozen}, pg_advisory_xact_lock(hashtext('user'), hashtext(${userId}))`;
}

export async function lockConversation(
  tx: Queryable,
  userId: string,
  id: string,
  key?: string,
): Promise<AdmissionState> {
  await lockUser(tx, userId);
  const [state] = await tx.$queryRaw<AdmissionState[]>`${prepared}
    SELECT c.origin, c."headAttemptId", repeat.id AS "repeatId", queued.id AS "queuedId",
      coalesce(repeat."requestHash", queued."requestHash") AS "repeatHash",
      (SELECT depth FROM "Attempt" a JOIN "Turn" t ON t.id = a."turnId" WHERE a.id = c."headAttemptId") AS "headDepth",
      EXISTS (SELECT FROM "Attempt" WHERE "conversationId" = c.id AND "endedAt" IS NULL) AS busy,
      EXISTS (SELECT FROM "Attempt" WHERE id = c."headAttemptId" AND "recoverAt" IS NOT NULL) AS "recoveryDue",
      (SELECT count(*)::int FROM "Attempt" WHERE "userId" = ${userId} AND "endedAt" IS NULL AND "ownerId" IS NOT NULL)
        AS "liveForUser",
      denied_to(${userId}) AS denied
    FROM "Conversation" c
    LEFT JOIN "Attempt" repeat ON repeat."userId" = ${userId} AND repeat."requestKey" = ${key ?? null}
    LEFT JOIN "QueuedMessage" queued ON queued."userId" = ${userId} AND queued."requestKey" = ${key ?? null}
    WHERE c.id = ${id}::uuid AND c."userId" = ${userId} FOR NO KEY UPDATE OF c`;
  if (!state) throw notFound("conversation");
  return state;
}
