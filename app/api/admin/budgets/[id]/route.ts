import { route } from "@/lib/http/route";
import { removeBudget } from "@/lib/usage/budgets/manage";

export const DELETE = route({ summary: "Remove a budget that an admin has set", access: "admin" }, ({ user, id }) =>
  removeBudget(user, id),
);
