import { route } from "@/lib/http/route";
import { readBalances } from "@/lib/usage/budgets/manage";
import { balancesSchema } from "@/lib/usage/budgets/schemas";

export const GET = route(
  { summary: "Read your budgets, and what you have used of each", answer: balancesSchema },
  ({ user }) => readBalances(user.id),
);
