import { db, type Queryable } from "@/lib/db/client";
import { type Attempt as AttemptRow, type ToolCall as CallRow, Prisma } from "@/lib/db/generated/client";
import { prepared } from "@/lib/db/prepared-statements";
import { notFound } from "@/lib/protocol/error";
import type { LoggedEvent } from "@/lib/protocol/events";

export type { AttemptRow, CallRow };
export type StoredAttempt = AttemptRow & { events: LoggedEvent[]; calls: CallRow[] };
export type ReadAttempt = StoredAttempt & { readAt: Date };

export const attemptColumns = Prisma.raw(
  Object.keys(Prisma.AttemptScalarFieldEnum)
    .map((name) => `"${name}"`)
    .join(),
);

/** Rows, events and calls in one statement, so that an attempt which is ending is seen either before or after. */
export function readAttempts(client: Queryable, where: Prisma.Sql): Promise<ReadAttempt[]> {
  return client.$queryRaw<ReadAttempt[]>`${prepared}
    SELECT ${attemptColumns}, timezone('UTC', now()) AS "readAt",
      coalesce(CASE WHEN a."endedAt" IS NULL THEN events_of(a.id) END, '[]') AS events,
      (SELECT coalesce(json_agg(c ORDER BY position), '[]') FROM "ToolCall" c WHERE "attemptId" = a.id) AS calls
    FROM "Attempt" a WHERE ${where} ORDER BY a."createdAt", a.id`;
}

export async function findAttempt(id: string, client: Queryable = db()): Promise<ReadAttempt | undefined> {
  const [stored] = await readAttempts(client, Prisma.sql`a.id = ${id}::uuid`);
  return stored;
}

export async function ownAttempt(userId: string, id: string): Promise<StoredAttempt> {
  const [stored] = await readAttempts(db(), Prisma.sql`a.id = ${id}::uuid AND a."userId" = ${userId}`);
  if (!stored) throw notFound("attempt");
  return stored;
}

/** Each turn's attempts, oldest first, by the turn's id. */
export async function attemptsAtTurns(turnIds: string[]): Promise<Map<string, StoredAttempt[]>> {
  const byTurn = new Map(turnIds.map((id): [string, StoredAttempt[]] => [id, []]));
  const attempts = await readAttempts(db(), Prisma.sql`a."turnId" = ANY(${turnIds}::uuid[])`);
  for (const attempt of attempts) byTurn.get(attempt.turnId)?.push(attempt);
  return byTurn;
}
