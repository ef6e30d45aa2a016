import { hash } from "node:crypto";
import type { User } from "@/lib/auth/session";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { listModels } from "@/lib/models/list";
import { notFound } from "@/lib/protocol/error";
import { audit } from "@/lib/team/audit";
import { idsOf } from "@/lib/team/groups";
import { isPriced } from "./check";
import { budgetsInFile, storedBudgets } from "./rules";
import type { Balances, Budget, BudgetInput, Overview } from "./schemas";
import { balancesOf, readSpending } from "./spending";
import { isNear, nameOf } from "./words";

export async function readBalances(userId: string): Promise<Balances> {
  const stored = await storedBudgets(db(), userId);
  const spending = stored.length + budgetsInFile().length > 0 ? await readSpending(db(), userId) : [];
  return { currency: config().pricing.currency, balances: spending.flatMap((own) => balancesOf(own, stored)) };
}

export async function readOverview(): Promise<Overview> {
  const [stored, people] = await Promise.all([storedBudgets(db()), readSpending(db())]);
  const [emails, groups] = [new Set(people.flatMap((one) => one.emails)), new Set(people.flatMap((one) => one.groups))];
  const all = [...budgetsInFile(), ...stored.sort((a, b) => holderOf(a).localeCompare(holderOf(b)))];
  const budgets = all.map((budget) => ({
    ...budget,
    matchesNobody: budget.email ? !emails.has(budget.email) : budget.group !== null && !groups.has(budget.group),
  }));
  const near = people
    .flatMap((person) =>
      balancesOf(person, stored).map((balance) => ({ ...balance, name: person.name, email: person.emails[0] ?? "" })),
    )
    .filter(isNear)
    .sort((a, b) => b.used * a.limit - a.used * b.limit);
  const models = all.some(({ measure }) => measure === "cost") ? (await listModels()).models : [];
  return {
    currency: config().pricing.currency,
    budgets,
    near,
    unpriced: models.map(({ id }) => id).filter((id) => !isPriced(id)),
  };
}

/** A holder has one budget for each period and measure, so setting it again raises or lowers it. */
export async function setBudget(admin: User, { email, group, ...amount }: BudgetInput): Promise<{ id: string }> {
  const [userId] = await idsOf(email ? [email] : []);
  const key = hash("sha256", JSON.stringify([userId, group, amount.per, amount.measure])).slice(0, 32);
  const { id } = await db().budget.upsert({
    where: { id: key },
    create: { id: key, userId, group, ...amount },
    update: amount,
  });
  await audit(admin, "budget.set", holderOf({ email, group }), nameOf(amount, config().pricing.currency));
  return { id };
}

export async function removeBudget(admin: User, id: string): Promise<void> {
  const budget = (await storedBudgets(db())).find((stored) => stored.id === id);
  if (!budget) throw notFound("budget");
  await db().budget.deleteMany({ where: { id } });
  await audit(admin, "budget.removed", holderOf(budget), nameOf(budget, config().pricing.currency));
}

/** Otherwise everybody would find this out with their first message. */
export async function unpricedDefault(): Promise<string[]> {
  if (![...budgetsInFile(), ...(await storedBudgets(db()))].some(({ measure }) => measure === "cost")) return [];
  const { defaultModel } = await listModels();
  if (!defaultModel || isPriced(defaultModel)) return [];
  return [
    `A budget is in money, but the default model ${defaultModel} has no price, so those who have that budget cannot use it. Give it one under pricing in holdfast.yaml.`,
  ];
}

function holderOf({ email, group }: Partial<Pick<Budget, "email" | "group">>): string {
  return email ?? (group ? `group ${group}` : "everybody");
}
