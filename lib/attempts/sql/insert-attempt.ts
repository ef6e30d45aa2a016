import type { Queryable } from "@/lib/db/client";
import type { Turn } from "@/lib/db/generated/client";
import { prepared } from "@/lib/db/prepared";
import { releaseIfFrozen } from "./fence";
import { type AttemptRow, attemptColumns } from "./read-attempts";

export type NewAttempt = Pick<
  AttemptRow,
  "id" | "userId" | "kind" | "continuesId" | "model" | "ownerId" | "structured" | "requestKey" | "requestHash"
>;

export type Standing = {
  headAttemptId: string | null;
  headDepth: number | null;
  titlePending: boolean;
  busy: boolean;
  liveForUser: number;
  denied: string[];
  repeatId: string | null;
  repeatHash: string | null;
};

/** One person's attempts are created one at a time, on all replicas, so that what is counted next stays true. */
export async function lockUser(tx: Queryable, userId: string): Promise<void> {
  await tx.$executeRaw`${prepared} SELECT ${releaseIfFrozen}, pg_advisory_xact_lock(hashtext('user'), hashtext(${userId}))`;
}

/** All that decides whether an attempt may begin. Nothing, if the conversation is not this person's. */
export async function readStanding(
  tx: Queryable,
  userId: string,
  conversationId: string,
  requestKey: string | null,
): Promise<Standing | undefined> {
  const [standing] = await tx.$queryRaw<Standing[]>`${prepared}
    SELECT c."headAttemptId", c."titlePending", repeat.id AS "repeatId", repeat."requestHash" AS "repeatHash",
      (SELECT depth FROM "Attempt" a JOIN "Turn" t ON t.id = a."turnId" WHERE a.id = c."headAttemptId") AS "headDepth",
      EXISTS (SELECT FROM "Attempt" WHERE "conversationId" = c.id AND "endedAt" IS NULL) AS busy,
      (SELECT count(*)::int FROM "Attempt" WHERE "userId" = ${userId} AND "endedAt" IS NULL AND "ownerId" IS NOT NULL)
        AS "liveForUser",
      denied_to(${userId}) AS denied
    FROM "Conversation" c
    LEFT JOIN "Attempt" repeat ON repeat."userId" = ${userId} AND repeat."requestKey" = ${requestKey}
    WHERE c.id = ${conversationId}::uuid AND c."userId" = ${userId} FOR NO KEY UPDATE OF c`;
  return standing;
}

/** Writes the attempt and, if it is new, its turn, and makes it the tip of the conversation's current branch. */
export async function insertAttempt(
  tx: Queryable,
  turn: Turn,
  attempt: NewAttempt,
  title: string,
): Promise<AttemptRow> {
  const json = (value: unknown): string | null => (value === null ? null : JSON.stringify(value));
  const [row] = await tx.$queryRaw<[AttemptRow]>`${prepared}
    WITH turn AS (
      INSERT INTO "Turn" (id, "conversationId", "followsId", depth, text, schema, attachments, "presetId")
      SELECT ${turn.id}::uuid, ${turn.conversationId}::uuid, ${turn.followsId}::uuid, ${turn.depth}::int, ${turn.text},
        ${json(turn.schema)}::json, ${json(turn.attachments)}::json, ${turn.presetId}::uuid
      WHERE ${attempt.kind === "initial"}
    ), tip AS (
      UPDATE "Conversation" SET "headAttemptId" = ${attempt.id}::uuid, "updatedAt" = timezone('UTC', now()),
        title = coalesce(nullif(title, ''), ${title})
      WHERE id = ${turn.conversationId}::uuid
    )
    INSERT INTO "Attempt" (
      id, "turnId", "conversationId", "userId", kind, "continuesId", model, "ownerId", structured, "requestKey", "requestHash"
    ) VALUES (
      ${attempt.id}::uuid, ${turn.id}::uuid, ${turn.conversationId}::uuid, ${attempt.userId}, ${attempt.kind}::"AttemptKind",
      ${attempt.continuesId}::uuid, ${attempt.model}, ${attempt.ownerId}::uuid, ${json(attempt.structured)}::json,
      ${attempt.requestKey}, ${attempt.requestHash}
    ) RETURNING ${attemptColumns}`;
  return row;
}
