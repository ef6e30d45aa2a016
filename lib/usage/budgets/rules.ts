import type { Queryable } from "@/lib/db/client";
import { prepared } from "@/lib/db/prepared-statements";
import type { Budget } from "./schemas";
import { budgets as section } from "./section";

/** `emails` are a person's own, and any former one that nobody else has now. */
export type Holder = { emails: string[]; groups: string[] };

/** Those of holdfast.yaml, one for each person whom an entry names. */
export function budgetsInFile(): Budget[] {
  return section.read().flatMap(({ per, tokens, cost = 0, people }) => {
    const amount =
      tokens === undefined
        ? ({ measure: "cost", limit: cost } as const)
        : ({ measure: "tokens", limit: tokens } as const);
    return (people ?? [null]).map((email) => ({ id: null, per, ...amount, email, group: null }));
  });
}

/** Those that admins have set: all, or the ones that could be a given person's. */
export function storedBudgets(tx: Queryable, userId: string | null = null): Promise<Budget[]> {
  return tx.$queryRaw<Budget[]>`${prepared}
    SELECT b.id, per, measure, "limit", email, "group" FROM "Budget" b LEFT JOIN "User" u ON u.id = "userId"
    WHERE ${userId}::text IS NULL OR "userId" IS NULL OR "userId" = ${userId}`;
}

/** For each period and measure, the budget that holds: the first of these kinds that has one. The month's come first. */
export function budgetsFor({ emails, groups }: Holder, stored: Budget[], inFile: Budget[]): Budget[] {
  const isOwn = ({ email }: Budget): boolean => email !== null && emails.includes(email);
  const isGeneral = ({ email, group }: Budget): boolean => email === null && group === null;
  const lowestFirst = (budgets: Budget[]): Budget[] => budgets.sort((a, b) => a.limit - b.limit);
  const ranked = [
    ...stored.filter(isOwn),
    ...lowestFirst(inFile.filter(isOwn)),
    // Joining another group never lowers a person's budget.
    ...lowestFirst(stored.filter(({ group }) => group !== null && groups.includes(group))).reverse(),
    ...stored.filter(isGeneral),
    ...(inFile.some(isOwn) ? [] : lowestFirst(inFile.filter(isGeneral))),
  ];
  return ranked
    .filter((budget) => budget === ranked.find(({ per, measure }) => per === budget.per && measure === budget.measure))
    .sort((a, b) => b.per.localeCompare(a.per));
}
