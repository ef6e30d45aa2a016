import { reservedDb } from "@/lib/db/client";
import type { LoggedEvent } from "@/lib/protocol/events";

/** One attempt's next events, which take the numbers from `after + 1` to `last`. Once made, it never changes. */
export type Batch = {
  id: string;
  epoch: number;
  after: number;
  last: number;
  events: LoggedEvent[];
  hasDelta: boolean;
  /** Something in it makes the attempt `streaming`. */
  accepted: boolean;
  providerSeq?: number;
};

/**
 * The group commit: many attempts' events in one statement. Gives the ids of the batches that it applied.
 * A batch applies only at the seq that it was numbered for, so sending it twice is harmless.
 */
export async function commitBatches(ownerId: string, batches: Batch[]): Promise<Set<string>> {
  const [row] = await reservedDb().$queryRaw<{ ids: string | null }[]>`
    WITH held AS (
      SELECT b.* FROM json_to_recordset(${JSON.stringify(batches)}::json) AS b(
        id uuid, epoch int, after int, last int, events json, "hasDelta" bool, accepted bool, "providerSeq" float8)
      JOIN "Attempt" a USING (id, epoch)
      WHERE a."ownerId" = ${ownerId}::uuid AND a."lastSeq" = b.after AND a."endedAt" IS NULL
      ORDER BY a.id FOR NO KEY UPDATE OF a
    ), logged AS (
      INSERT INTO "Event" ("attemptId", seq, data)
      SELECT id, after + n, data FROM held, json_array_elements(events) WITH ORDINALITY AS e(data, n)
    ), advanced AS (
      UPDATE "Attempt" a SET
        "lastSeq" = held.last,
        status = CASE WHEN accepted THEN 'streaming' ELSE status END,
        "providerSeq" = coalesce(held."providerSeq", a."providerSeq"),
        "firstDeltaAt" = coalesce("firstDeltaAt", CASE WHEN "hasDelta" THEN timezone('UTC', now()) END),
        "lastDeltaAt" = CASE WHEN "hasDelta" THEN timezone('UTC', now()) ELSE "lastDeltaAt" END
      FROM held WHERE a.id = held.id
      RETURNING a.id
    )
    SELECT string_agg(id::text, ',') AS ids FROM advanced`;
  return new Set(row?.ids?.split(","));
}
