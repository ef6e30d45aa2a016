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
import { type Budget, budgets as section } from "./section";
import { readSpending, type Spent } from "./spending";

/**
 * Refuses an attempt when its person has no budget left. The caller holds that person's lock, so what is read here
 * stays true until the attempt is stored. Nothing checks again afterwards: an answer that has begun runs to its end.
 */
export async function checkBudgets(tx: Queryable, { userId, origin, model }: Admission): Promise<void> {
  const budgets = section.read();
  if (budgets.length === 0 || !countsAsUsage(origin, model.id)) return;
  const spending = await readSpending(tx, userId);
  const own = budgets.filter(({ people }) => people?.includes(spending.email.toLowerCase()));
  const held = own.length > 0 ? own : budgets.filter(({ people }) => !people);

  // The month comes first, so that nobody is told to wait for a new day that would not help.
  for (const budget of held.toSorted((a, b) => b.per.localeCompare(a.per))) {
    const { measure, limit } = limitOf(budget);
    if (spending[budget.per][measure] >= limit) throw usedUp(budget, spending.now);
    if (measure === "cost" && costOf(model.id, { inputTokens: 1, outputTokens: 1 }) === null) {
      const message = `${model.id} has no price, so your budget cannot cover it. Pick another model, or ask an admin.`;
      throw new ApiError(403, "model_unpriced", message);
    }
  }

  const counted = spending.live.filter((attempt) => countsAsUsage(attempt.origin, attempt.model));
  const live = counted.map((attempt) =>
    providerOf(config().providers, attempt.model) ? findModel(attempt.model) : model,
  );
  const reserves = live.map(mostOf);
  for (const budget of held) {
    const { measure, limit } = limitOf(budget);
    if (reserves.reduce((sum, most) => sum + most[measure], spending[budget.per][measure]) < limit) continue;
    const message = `Answers in progress, or waiting for your approval, may use the rest of your ${nameOf(budget)}. Send this when they have ended.`;
    throw new ApiError(429, "budget_reserved", message, 2);
  }
}

function limitOf({ tokens, cost = 0 }: Budget): { measure: keyof Spent; limit: number } {
  return tokens === undefined ? { measure: "cost", limit: cost } : { measure: "tokens", limit: tokens };
}

/** What a live attempt will use is not known yet, so it is held to use all that a request can: its model's window. */
function mostOf(model: Model): Spent {
  const tokens = model.contextWindow;
  const longest = Math.min(outputLimit(model) ?? tokens, tokens);
  const costWith = (outputTokens: number): number =>
    costOf(model.id, { inputTokens: tokens - outputTokens, outputTokens }) ?? 0;
  return { tokens, cost: Math.max(costWith(0), costWith(longest)) };
}

function nameOf({ per, tokens, cost }: Budget): string {
  const money = { style: "currency", currency: config().pricing.currency, maximumFractionDigits: 6 } as const;
  const amount = cost?.toLocaleString("en", money) ?? `${tokens?.toLocaleString("en")} tokens`;
  return `${per === "day" ? "daily" : "monthly"} budget of ${amount}`;
}

function usedUp(budget: Budget, now: Date): ApiError {
  const [year, month, day] = [now.getUTCFullYear(), now.getUTCMonth(), now.getUTCDate()];
  const renewal = new Date(budget.per === "day" ? Date.UTC(year, month, day + 1) : Date.UTC(year, month + 1));
  const date = renewal.toLocaleDateString("en", { month: "long", day: "numeric", timeZone: "UTC" });
  const message = `You have used your ${nameOf(budget)}. It starts again on ${date} at 00:00 UTC, or an admin can raise it.`;
  return new ApiError(429, "budget_used", message, Math.ceil((+renewal - +now) / 1000));
}
