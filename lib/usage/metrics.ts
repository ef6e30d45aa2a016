import { Prisma } from "@/lib/db/generated/client";
import { timeBoundsMs } from "@/lib/telemetry/time-bounds";
import type { Metric, Reliability } from "./schemas";

const bucketOf = (column: string): string => `width_bucket("${column}", ARRAY[${timeBoundsMs}]::float8[])::text`;

/**
 * A metric is an expression over an attempt's record: its value for that attempt, or null where it does not apply.
 * The charts count by it and the lists behind them filter by it, so the two cannot disagree.
 */
export const metrics: Record<Metric, string> = {
  ending: `status::text || ':' || coalesce(reason, outcome)`,
  turn: "turn",
  interruptedWithText: `CASE WHEN status = 'interrupted' AND characters > 0 THEN 'yes' END`,
  continued: `CASE WHEN continues AND outcome IN ('message', 'tool_call') THEN 'recovered' WHEN continues THEN 'not' END`,
  reusedCalls: `nullif("reusedCalls", 0)::text`,
  firstDelta: bucketOf("firstDeltaMs"),
  silence: bucketOf("silenceMs"),
};

/** Counts some records, into the columns of DailyFigure. */
export function countMetrics(records: Prisma.Sql, unit: Reliability["unit"]): Prisma.Sql {
  const values = Object.entries(metrics).map(([name, expression]) => `('${name}', ${expression})`);
  return Prisma.sql`
    SELECT date_trunc(${unit}, "endedAt") AS day, model, figure, value, count(*)::int AS attempts
    FROM (${records}) r, LATERAL (VALUES ${Prisma.raw(values.join(", "))}) f (figure, value)
    WHERE value IS NOT NULL GROUP BY 1, 2, 3, 4`;
}

/** Adds up some records, into the columns of DailyUsage. */
export function countUsage(records: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`
    SELECT date_trunc('day', "endedAt") AS day, "userId", model, count(*)::int AS attempts,
      sum("inputTokens") AS "inputTokens", sum("outputTokens") AS "outputTokens", coalesce(sum(cost), 0) AS cost,
      count(*) FILTER (WHERE estimated)::int AS estimated, count(*) FILTER (WHERE cost IS NULL)::int AS unpriced
    FROM (${records}) r GROUP BY 1, 2, 3`;
}
