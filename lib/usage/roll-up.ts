import { once } from "@/lib/config/once";
import { db } from "@/lib/db/client";
import { isOutage } from "@/lib/db/errors";
import { Prisma } from "@/lib/db/generated/client";
import { logError } from "@/lib/telemetry/logger";
import { countMetrics, countUsage } from "./metrics";

// A record is either pending or part of the daily rows. Readers add the two in one statement, so their metrics are
// exact however late the roll-up is: it only keeps them quick.

export const dailyMetrics = (): Prisma.Sql => Prisma.sql`
  SELECT day, model, figure, value, attempts FROM "DailyFigure"
  UNION ALL ${countMetrics(Prisma.sql`SELECT * FROM "AttemptRecord" WHERE pending AND NOT staged`, "day")}`;

export const dailyUsage = (): Prisma.Sql => Prisma.sql`
  SELECT day, "userId", model, attempts, "inputTokens", "outputTokens", cost, estimated, unpriced FROM "DailyUsage"
  UNION ALL ${countUsage(Prisma.sql`SELECT * FROM "AttemptRecord" WHERE pending`)}`;

/** Adds the records that `taking` returns to the daily rows. */
export function addToDailyRows(taking: Prisma.Sql): Prisma.Sql {
  const added = (...columns: string[]): Prisma.Sql =>
    Prisma.raw(columns.map((name) => `"${name}" = old."${name}" + excluded."${name}"`).join(", "));
  return Prisma.sql`
    WITH taken AS (${taking}), metrics AS (
      INSERT INTO "DailyFigure" AS old ${countMetrics(Prisma.sql`SELECT * FROM taken WHERE NOT staged`, "day")}
      ON CONFLICT (day, model, figure, value) DO UPDATE SET ${added("attempts")}
    )
    INSERT INTO "DailyUsage" AS old ${countUsage(Prisma.sql`SELECT * FROM taken`)}
    ON CONFLICT ("userId", day, model)
    DO UPDATE SET ${added("attempts", "inputTokens", "outputTokens", "cost", "estimated", "unpriced")}`;
}

/** One replica at a time does it, since two could lock the daily rows in different orders. */
export async function rollUp(): Promise<void> {
  await db().$executeRaw(
    addToDailyRows(Prisma.sql`
      UPDATE "AttemptRecord" SET pending = false
      WHERE pending AND (SELECT pg_try_advisory_xact_lock(hashtext('roll-up'), 0)) RETURNING *`),
  );
}

const delayMs = 10_000;
const schedule = once("rollUp", () => ({ due: false }));

export function rollUpSoon(): void {
  if (schedule().due) return;
  schedule().due = true;
  setTimeout(() => {
    schedule().due = false;
    rollUp().catch((error) => isOutage(error) || logError("could not roll up the metrics", error));
  }, delayMs).unref();
}
