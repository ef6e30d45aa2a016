import type { Queryable } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { dailyUsage } from "../roll-up";
import { budgetsFor, budgetsInFile, type Holder } from "./rules";
import type { Balance, Budget } from "./schemas";

export type Spent = { tokens: number; cost: number };

export type Spending = Holder & { name: string; now: Date; live: { model: string; origin: string }[] } & Record<
    Budget["per"],
    Spent
  >;

/** Of one person, or of all. One statement, so that an attempt which is ending is seen as live or as spent, and never as neither. */
export function readSpending(tx: Queryable, userId?: string): Promise<Spending[]> {
  const isWanted = (column: Prisma.Sql): Prisma.Sql => (userId ? Prisma.sql`${column} = ${userId}` : Prisma.sql`true`);
  const total = (since: Prisma.Sql): Prisma.Sql => Prisma.sql`json_build_object(
    'tokens', coalesce(sum("inputTokens" + "outputTokens") FILTER (WHERE d.day >= ${since}), 0),
    'cost', coalesce(sum(cost) FILTER (WHERE d.day >= ${since}), 0))`;
  const month = Prisma.sql`date_trunc('month', timezone('UTC', now()))`;
  return tx.$queryRaw<Spending[]>`
    SELECT name, groups_of(u.id) AS groups, timezone('UTC', now()) AS now,
      email || ARRAY(
        SELECT former FROM unnest("formerEmails") former WHERE NOT EXISTS (SELECT FROM "User" WHERE email = former)
      ) AS emails,
      ${total(month)} AS month, ${total(Prisma.sql`date_trunc('day', timezone('UTC', now()))`)} AS day,
      (SELECT coalesce(json_agg(json_build_object('model', a.model, 'origin', origin)), '[]')
        FROM "Attempt" a JOIN "Conversation" c ON c.id = a."conversationId"
        WHERE a."userId" = u.id AND "endedAt" IS NULL) AS live
    FROM "User" u LEFT JOIN (
      SELECT * FROM (${dailyUsage()}) days WHERE ${isWanted(Prisma.sql`"userId"`)} AND day >= ${month}
    ) d ON d."userId" = u.id
    WHERE ${isWanted(Prisma.sql`u.id`)} GROUP BY u.id`;
}

/** Each budget that holds for a person, with what they have used of it. */
export function balancesOf(spending: Spending, stored: Budget[]): Balance[] {
  const { now } = spending;
  const [year, month, day] = [now.getUTCFullYear(), now.getUTCMonth(), now.getUTCDate()];
  return budgetsFor(spending, stored, budgetsInFile()).map(({ per, measure, limit }) => {
    const renewsAt = new Date(per === "day" ? Date.UTC(year, month, day + 1) : Date.UTC(year, month + 1)).toISOString();
    return { per, measure, limit, used: spending[per][measure], renewsAt };
  });
}
