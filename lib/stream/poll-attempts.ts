import { db } from "@/lib/db/client";
import type { LoggedEvent } from "@/lib/protocol/events";

/** `over` is true for an attempt that has ended or was deleted. */
type PollResult = { id: string; after: number; over: boolean; events: LoggedEvent[] | null };

/** What has happened to each attempt after the given seq. One to which nothing has gives no row. */
export function pollAttempts(afterById: Map<string, number>): Promise<PollResult[]> {
  return db().$queryRaw<PollResult[]>`
    SELECT id, after, a.id IS NULL OR a."endedAt" IS NOT NULL AS over,
      (SELECT json_agg(data ORDER BY seq) FROM "Event" WHERE "attemptId" = poll.id AND seq > after) AS events
    FROM unnest(${[...afterById.keys()]}::uuid[], ${[...afterById.values()]}::int[]) AS poll(id, after)
    LEFT JOIN "Attempt" a USING (id)
    WHERE a.id IS NULL OR a."endedAt" IS NOT NULL OR a."lastSeq" > after`;
}
