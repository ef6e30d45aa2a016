import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { rangeOf, within } from "./range";
import { dailyUsage } from "./roll-up";
import type { Amounts, Usage } from "./schemas";

const sums = `sum(attempts)::int AS attempts, sum("inputTokens") AS "inputTokens", sum("outputTokens") AS "outputTokens",
  sum(cost) AS cost, sum(estimated)::int AS estimated, sum(unpriced)::int AS unpriced`;

const nothing: Amounts = { attempts: 0, inputTokens: 0, outputTokens: 0, cost: 0, estimated: 0, unpriced: 0 };

/** Exactly one of the day, the model and the person is set. */
type Group = Amounts & { day: Date | null } & Record<"model" | "userId" | "name" | "email", string | null>;

export async function usage(rangeName: string): Promise<Usage> {
  const range = rangeOf(rangeName);
  const groups = await db().$queryRaw<Group[]>`
    SELECT g.*, name, email FROM (
      SELECT day, model, "userId", ${Prisma.raw(sums)} FROM (${dailyUsage()}) u WHERE ${within("day", range)}
      GROUP BY GROUPING SETS (day, model, "userId")
    ) g LEFT JOIN "User" ON id = "userId" ORDER BY cost DESC, "inputTokens" + "outputTokens" DESC`;

  const byDay = new Map<string, Amounts>();
  const result: Usage = {
    currency: config().pricing.currency,
    total: { ...nothing },
    days: [],
    models: [],
    people: [],
  };
  for (const { day, model, userId, name, email, ...amounts } of groups) {
    if (userId) result.people.push({ userId, name, email, ...amounts });
    if (day) byDay.set(day.toISOString(), amounts);
    if (!model) continue;
    result.models.push({ model, ...amounts });
    for (const key of Object.keys(nothing) as (keyof Amounts)[]) result.total[key] += amounts[key];
  }
  return { ...result, days: range.starts.map((start) => ({ start, ...(byDay.get(start) ?? nothing) })) };
}

/** A row for each person and model. */
export async function usageRows(rangeName: string): Promise<{ columns: string[]; rows: object[] }> {
  const rows = await db().$queryRaw<Amounts[]>`
    SELECT name, email, g.* FROM (
      SELECT "userId", model, ${Prisma.raw(sums)} FROM (${dailyUsage()}) u WHERE ${within("day", rangeOf(rangeName))}
      GROUP BY 1, 2
    ) g LEFT JOIN "User" ON id = "userId" ORDER BY email, model`;
  const cells = rows.map(({ cost, estimated, unpriced, ...row }) => ({
    ...row,
    // A model with no price is not a free one.
    cost: unpriced > 0 && cost === 0 ? null : Number(cost.toFixed(8)),
    currency: config().pricing.currency,
    estimatedAttempts: estimated,
    unpricedAttempts: unpriced,
  }));
  const amounts = [
    "attempts",
    "inputTokens",
    "outputTokens",
    "cost",
    "currency",
    "estimatedAttempts",
    "unpricedAttempts",
  ];
  return { columns: ["name", "email", "userId", "model", ...amounts], rows: cells };
}
