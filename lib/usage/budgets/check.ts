import { config } from "@/lib/config";
import { providerOf } from "@/lib/config/providers";
import type { Queryable } from "@/lib/db/client";
import type { Admission } from "@/lib/features";
import { findModel } from "@/lib/models/list";
import { ApiError } from "@/lib/protocol/error";
import { outputLimit } from "@/lib/providers/context-window";
import type { Model } from "@/lib/providers/types";
import { costOf } from "../prices";
import { countsAsUsage } from "../records";
import { budgetsInFile, storedBudgets } from "./rules";
import type { Balance } from "./schemas";
import { balancesOf, readSpending, type Spent } from "./spending";
import { nameOf, renewalOf } from "./words";

/**
 * Refuses an attempt when its person has no budget left. The caller holds that person's lock, so what is read here
 * stays true until the attempt is stored. Nothing checks again afterwards: an answer that has begun runs to its end.
 */
export async function checkBudgets(tx: Queryable, { userId, origin, model }: Admission): Promise<void> {
  if (!countsAsUsage(origin, model.id)) return;
  const stored = await storedBudgets(tx, userId);
  if (stored.length + budgetsInFile().length === 0) return;
  const [spending] = await readSpending(tx, userId);
  if (!spending) return;
  const balances = balancesOf(spending, stored);

  // The month comes first, so that nobody is told to wait for a new day that would not help.
  for (const balance of balances) {
    if (balance.used >= balance.limit) throw usedUp(balance, spending.now);
    if (balance.measure === "cost" && !isPriced(model.id)) {
      const message = `${model.id} has no price, so your budget cannot cover it. Pick another model, or ask an admin.`;
      throw new ApiError(403, "model_unpriced", message);
    }
  }

  const counted = spending.live.filter((attempt) => countsAsUsage(attempt.origin, attempt.model));
  const live = counted.map((attempt) =>
    providerOf(config().providers, attempt.model) ? findModel(attempt.model) : model,
  );
  const reserves = live.map(mostOf);
  for (const balance of balances) {
    if (reserves.reduce((sum, most) => sum + most[balance.measure], balance.used) < balance.limit) continue;
    const message = `Answers in progress, or waiting for your approval, may use the rest of your ${nameOf(balance, config().pricing.currency)}. Send this when they have ended.`;
    throw new ApiError(429, "budget_reserved", message, 2);
  }
}

export function isPriced(modelId: string): boolean {
  return costOf(modelId, { inputTokens: 1, outputTokens: 1 }) !== null;
}

/** What a live attempt will use is not known yet, so it is held to use all that a request can: its model's window. */
function mostOf(model: Model): Spent {
  const tokens = model.contextWindow;
  const longest = Math.min(outputLimit(model) ?? tokens, tokens);
  const costWith = (outputTokens: number): number =>
    costOf(model.id, { inputTokens: tokens - outputTokens, outputTokens }) ?? 0;
  return { tokens, cost: Math.max(costWith(0), costWith(longest)) };
}

function usedUp(balance: Balance, now: Date): ApiError {
  const message = `You have used your ${nameOf(balance, config().pricing.currency)}. It starts again on ${renewalOf(balance)}, or an admin can raise it.`;
  return new ApiError(429, "budget_used", message, Math.ceil((Date.parse(balance.renewsAt) - +now) / 1000));
}
