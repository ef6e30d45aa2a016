import type { Queryable } from "@/lib/db/client";
import { type Attempt as AttemptRow, type ToolCall as CallRow, Prisma } from "@/lib/db/generated/client";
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
  return client.$queryRaw<ReadAttempt[]>`
    SELECT ${attemptColumns}, timezone('UTC', now()) AS "readAt",
      coalesce(CASE WHEN a."endedAt" IS NULL THEN events_of(a.id) END, '[]') AS events,
      (SELECT coalesce(json_agg(c ORDER BY position), '[]') FROM "ToolCall" c WHERE "attemptId" = a.id) AS calls
    FROM "Attempt" a WHERE ${where} ORDER BY a."createdAt", a.id`;
}
