import { db, type Queryable } from "@/lib/db/client";
import { prepared } from "@/lib/db/prepared-statements";
import { type Ended, isStaged } from "@/lib/features";
import type { Tokens } from "@/lib/models/catalogue";
import { builtInModel } from "@/lib/models/list";
import { factsOf, modelLabel } from "@/lib/telemetry/facts";
import { costOf } from "./prices";

/** It only inserts, so that endings share no row. */
export async function recordAttempt(tx: Queryable, ended: Ended): Promise<void> {
  const { attempt, conversation } = ended;
  const facts = factsOf(ended);
  // A simulated model fails on request, in a chat too.
  const staged = isStaged(conversation.origin) || builtInModel(attempt.model)?.simulated === true;
  const pending = countsAsUsage(conversation.origin, attempt.model);
  const cost = costOf(attempt.model, attempt.diagnostics.usage ?? facts);
  const record = { ...facts, userId: conversation.userId, cost, staged, pending };
  await tx.$executeRaw`${prepared}
    INSERT INTO "AttemptRecord" SELECT * FROM jsonb_populate_record(
      NULL::"AttemptRecord", ${JSON.stringify(record)}::jsonb || jsonb_build_object('endedAt', timezone('UTC', now())))`;
}

/** A staged attempt counts only if a real model answered it. */
export function countsAsUsage(origin: string, modelId: string): boolean {
  return !(isStaged(origin) && builtInModel(modelId));
}

/** For a request that is no attempt, such as a title's. It adds tokens and cost, and no metric of reliability. */
export async function addUsage(userId: string, modelId: string, tokens: Tokens): Promise<void> {
  await db().$executeRaw`
    INSERT INTO "DailyUsage" AS old (day, "userId", model, attempts, "inputTokens", "outputTokens", cost, estimated, unpriced)
    VALUES (date_trunc('day', timezone('UTC', now())), ${userId}, ${modelLabel(modelId)}, 0,
      ${tokens.inputTokens}, ${tokens.outputTokens}, ${costOf(modelId, tokens) ?? 0}, 0, 0)
    ON CONFLICT ("userId", day, model) DO UPDATE SET "inputTokens" = old."inputTokens" + excluded."inputTokens",
      "outputTokens" = old."outputTokens" + excluded."outputTokens", cost = old.cost + excluded.cost`;
}
