import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { demoModel } from "@/lib/providers/models";
import { type Facts, modelLabel } from "@/lib/telemetry/facts";
import { costOf, type Tokens } from "./prices";
import { rollUpSoon } from "./roll-up";

/**
 * The end of the statement that ends an attempt, so each is counted once. It records the row in `ended`, and returns
 * `lab`. It only inserts: endings share no row.
 */
export function recordEnded(facts: Facts, modelId: string, userId: string): Prisma.Sql {
  const record = JSON.stringify({ ...facts, userId, cost: costOf(modelId, facts) });
  rollUpSoon();
  // A simulated lab run is neither a production figure nor usage, so it is never pending.
  return Prisma.sql`
    INSERT INTO "AttemptRecord"
    SELECT r.* FROM ended JOIN "Conversation" c ON c.id = ended."conversationId",
      jsonb_populate_record(NULL::"AttemptRecord", ${record}::jsonb || jsonb_build_object(
        'endedAt', timezone('UTC', now()), 'lab', c.lab, 'pending', NOT (c.lab AND ${modelId === demoModel.id})
      )) r
    RETURNING lab`;
}

/** For a request that is no attempt, such as a title's. It adds tokens and cost, and no figure of reliability. */
export async function addUsage(userId: string, modelId: string, tokens: Tokens): Promise<void> {
  await db().$executeRaw`
    INSERT INTO "DailyUsage" AS old (day, "userId", model, attempts, "inputTokens", "outputTokens", cost, estimated, unpriced)
    VALUES (date_trunc('day', timezone('UTC', now())), ${userId}, ${modelLabel(modelId)}, 0,
      ${tokens.inputTokens}, ${tokens.outputTokens}, ${costOf(modelId, tokens) ?? 0}, 0, 0)
    ON CONFLICT ("userId", day, model) DO UPDATE SET "inputTokens" = old."inputTokens" + excluded."inputTokens",
      "outputTokens" = old."outputTokens" + excluded."outputTokens", cost = old.cost + excluded.cost`;
}

/** Takes one person's simulated runs off the lab's dashboard. Runs over a real model stay, as usage does. */
export async function clearLabFigures(userId: string): Promise<void> {
  await db().$executeRaw`DELETE FROM "AttemptRecord" WHERE lab AND "userId" = ${userId} AND model = ${demoModel.id}`;
}
