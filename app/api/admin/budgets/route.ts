import { z } from "zod";
import { route } from "@/lib/http/route";
import { readOverview, setBudget } from "@/lib/usage/budgets/manage";
import { budgetInput, overviewSchema } from "@/lib/usage/budgets/schemas";

export const GET = route(
  { summary: "List the budgets, and who is near or over one", access: "admin", slow: true, answer: overviewSchema },
  readOverview,
);

export const POST = route(
  {
    summary: "Set a budget, or change its limit",
    access: "admin",
    body: budgetInput,
    answer: z.object({ id: z.string() }),
  },
  ({ user, body }) => setBudget(user, body),
);
