import type { Balance, Budget } from "./schemas";

export function isNear({ used, limit }: Balance): boolean {
  return used >= 0.8 * limit;
}

export function amountOf(measure: Budget["measure"], amount: number, currency: string): string {
  if (measure === "tokens") return `${amount.toLocaleString("en")} tokens`;
  return amount.toLocaleString("en", { style: "currency", currency, maximumFractionDigits: amount < 0.1 ? 6 : 2 });
}

export function nameOf({ per, measure, limit }: Pick<Budget, "per" | "measure" | "limit">, currency: string): string {
  return `${per === "day" ? "daily" : "monthly"} budget of ${amountOf(measure, limit, currency)}`;
}

export function renewalOf({ renewsAt }: Balance): string {
  return `${new Date(renewsAt).toLocaleDateString("en", { month: "long", day: "numeric", timeZone: "UTC" })} at 00:00 UTC`;
}
