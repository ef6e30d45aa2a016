import type { Queryable } from "@/lib/db/client";
import { dailyUsage } from "../roll-up";

export type Spent = { tokens: number; cost: number };

type Spending = { email: string; now: Date; day: Spent; month: Spent; live: { model: string; origin: string }[] };

/** One statement, so that an attempt which is ending is seen as live or as spent, and never as neither. */
export async function readSpending(tx: Queryable, userId: string): Promise<Spending> {
  const [spending] = await tx.$queryRaw<[Spending]>`
    WITH days AS (
      SELECT day, "inputTokens" + "outputTokens" AS tokens, cost FROM (${dailyUsage()}) u
      WHERE "userId" = ${userId} AND day >= date_trunc('month', timezone('UTC', now()))
    )
    SELECT email, timezone('UTC', now()) AS now,
      (SELECT json_build_object('tokens', coalesce(sum(tokens), 0), 'cost', coalesce(sum(cost), 0)) FROM days) AS month,
      (SELECT json_build_object('tokens', coalesce(sum(tokens), 0), 'cost', coalesce(sum(cost), 0)) FROM days
        WHERE days.day >= date_trunc('day', timezone('UTC', now()))) AS day,
      (SELECT coalesce(json_agg(json_build_object('model', model, 'origin', origin)), '[]')
        FROM "Attempt" a JOIN "Conversation" c ON c.id = a."conversationId"
        WHERE a."userId" = ${userId} AND "endedAt" IS NULL) AS live
    FROM "User" WHERE id = ${userId}`;
  return spending;
}
