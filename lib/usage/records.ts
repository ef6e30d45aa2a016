import { db, type Queryable } from "@/lib/db/client";
import { prepared } from "@/lib/db/prepared";
import type { Attempt } from "@/lib/protocol/attempt";
import { demoModel } from "@/lib/providers/models";
import { type Facts, factsOf, modelLabel } from "@/lib/telemetry/facts";
import { costOf, type Tokens } from "./prices";
import { rollUpSoon } from "./roll-up";

/** Part of the transaction that ends the attempt, so each is counted once. It only inserts: endings share no row. */
export async function recordAttempt(
  tx: Queryable,
  attempt: Attempt,
  { userId, conversationId }: { userId: string; conversationId: string },
): Promise<Facts & { lab: boolean }> {
  const facts = factsOf(attempt);
  const record = JSON.stringify({ ...facts, userId, cost: costOf(attempt.model, facts) });
  // A simulated lab run is neither a production figure nor usage, so it is never pending.
  const [{ lab }] = await tx.$queryRaw<[{ lab: boolean }]>`${prepared}
    INSERT INTO "AttemptRecord"
    SELECT r.* FROM "Conversation" c, jsonb_populate_record(NULL::"AttemptRecord", ${record}::jsonb || jsonb_build_object(
      'endedAt', timezone('UTC', now()), 'lab', c.lab, 'pending', NOT (c.lab AND ${attempt.model === demoModel.id})
    )) r
    WHERE c.id = ${conversationId}::uuid RETURNING lab`;
  rollUpSoon();
  return { ...facts, lab };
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
