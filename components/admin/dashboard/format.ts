import { timeBoundsMs } from "@/lib/telemetry/time-bounds";
import type { Reliability } from "@/lib/usage/schemas";

export const count = new Intl.NumberFormat("en").format;
export const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;

// Significant digits, so that one attempt in ten thousand does not show as none.
export const percent = new Intl.NumberFormat("en", {
  style: "percent",
  maximumFractionDigits: 1,
  maximumSignificantDigits: 2,
  roundingPriority: "morePrecision",
}).format;

export function share(part: number, whole: number): string {
  return whole === 0 ? "–" : percent(part / whole);
}

/** Less than a cent keeps its digits, since one answer often costs no more. */
export function moneyIn(currency: string): (amount: number) => string {
  const usual = new Intl.NumberFormat("en", { style: "currency", currency });
  const small = new Intl.NumberFormat("en", { style: "currency", currency, maximumSignificantDigits: 2 });
  return (amount) => (amount > 0 && amount < 0.01 ? small : usual).format(amount);
}

export function duration(ms: number): string {
  return ms < 1000 ? `${ms} ms` : `${compact(ms / 1000)} s`;
}

export function bucketLabel(index: number): string {
  const bound = timeBoundsMs[index];
  return bound ? `< ${duration(bound)}` : `≥ ${duration(timeBoundsMs.at(-1) ?? 0)}`;
}

/** The bucket in which a quantile falls, which is all that a histogram can say. */
export function quantile(buckets: number[], fraction: number): string {
  let left = buckets.reduce((sum, attempts) => sum + attempts) * fraction;
  if (left === 0) return "–";
  return bucketLabel(
    buckets.findIndex((attempts) => {
      left -= attempts;
      return left <= 0;
    }),
  );
}

// Days are UTC days, as in budgets. Times of day are the reader's own.
const day = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", timeZone: "UTC" });
const time = new Intl.DateTimeFormat("en", { timeStyle: "short", hourCycle: "h23" });

export function periodLabel(start: string, unit: Reliability["unit"]): string {
  return (unit === "day" ? day : time).format(new Date(start));
}
