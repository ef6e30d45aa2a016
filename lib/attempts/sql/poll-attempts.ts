import { db } from "@/lib/db/client";
import type { LoggedEvent } from "@/lib/protocol/events";

/** `after` asks for the events past that seq; `epoch` asks whether this process still holds the attempt. */
export type Question = { id: string; after?: number; epoch?: number };

export type News = { id: string; state: "live" | "final" | "deleted"; held: boolean; events: LoggedEvent[] | null };

/** What other processes have done to the attempts that this one watches or owns. Quiet ones give no row. */
export function pollAttempts(ownerId: string, questions: Question[]): Promise<News[]> {
  return db().$queryRaw<News[]>`
    SELECT q.id, held,
      CASE WHEN a.id IS NULL THEN 'deleted' WHEN a."endedAt" IS NULL THEN 'live' ELSE 'final' END AS state,
      (SELECT json_agg(data ORDER BY seq) FROM "Event" WHERE "attemptId" = q.id AND seq > q.after) AS events
    FROM json_to_recordset(${JSON.stringify(questions)}::json) AS q(id uuid, after int, epoch int)
    LEFT JOIN "Attempt" a USING (id),
    LATERAL (SELECT (a."ownerId" = ${ownerId}::uuid AND a.epoch = q.epoch) IS TRUE AS held) fence
    WHERE a.id IS NULL OR a."endedAt" IS NOT NULL OR a."lastSeq" > q.after OR (q.epoch IS NOT NULL AND NOT held)`;
}
