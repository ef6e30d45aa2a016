import type { Feature } from "@/lib/features";
import { checkBudgets } from "./check";
import { budgets } from "./section";

export const feature: Feature = { section: budgets, admit: checkBudgets };
