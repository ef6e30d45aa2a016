import type { Feature } from "@/lib/features";
import { checkBudgets } from "./check";
import { unpricedDefault } from "./manage";
import { budgets } from "./section";

export const feature: Feature = { section: budgets, admit: checkBudgets, warnings: unpricedDefault };
