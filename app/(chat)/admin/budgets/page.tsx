export { BudgetsPage as default } from "@/components/budgets/budgets-page";
