import { reservedDb } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { prepared } from "@/lib/db/prepared-statements";
import type { LoggedEvent } from "@/lib/protocol/events";
import { isHeld } from "./fence";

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
 * A batch applies only under its fence and at the seq that it was numbered for, so sending it twice is harmless.
 * ANY makes the planner find each row by its id.
 */
export async function commitBatches(ownerId: string, batches: Batch[]): Promise<Set<string>> {
  const [row] = await reservedDb().$queryRaw<{ ids: string | null }[]>`${prepared}
    WITH advanced AS (
      UPDATE "Attempt" a SET
        "lastSeq" = b.last,
        status = CASE WHEN accepted THEN 'streaming' ELSE status END,
        "providerSeq" = coalesce(b."providerSeq", a."providerSeq"),
        "firstDeltaAt" = coalesce("firstDeltaAt", CASE WHEN "hasDelta" THEN clock.now END),
        "lastDeltaAt" = CASE WHEN "hasDelta" THEN clock.now ELSE "lastDeltaAt" END
      FROM timezone('UTC', now()) AS clock(now), json_to_recordset(${JSON.stringify(batches)}::json) AS b(
        id uuid, epoch int, after int, last int, events json, "hasDelta" bool, accepted bool, "providerSeq" float8)
      WHERE a.id = ANY(ARRAY[b.id]) AND a."lastSeq" = b.after AND ${isHeld(ownerId, Prisma.sql`b.epoch`)}
      RETURNING a.id, after, events
    ), logged AS (
      INSERT INTO "Event" ("attemptId", seq, data)
      SELECT id, after + n, data FROM advanced, json_array_elements(events) WITH ORDINALITY AS e(data, n)
    )
    SELECT string_agg(id::text, ',') AS ids FROM advanced`;
  return new Set(row?.ids?.split(","));
}
