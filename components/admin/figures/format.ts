import type { Reliability } from "@/lib/protocol/figures";
import { timeBoundsMs } from "@/lib/protocol/time-bounds";

export const count = new Intl.NumberFormat("en").format;
export const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;

// Significant digits, so that one attempt in ten thousand does not show as none.
export const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 3 }).format;

export function share(part: number, whole: number): string {
  return whole === 0 ? "–" : percent(part / whole);
}

export function money(amount: number, currency: string): string {
  const digits = amount > 0 && amount < 0.01 ? { maximumSignificantDigits: 2 } : {};
  return amount.toLocaleString("en", { style: "currency", currency, ...digits });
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

/** Days are UTC days, as in budgets. Times of day are the reader's own. */
export function periodLabel(start: string, unit: Reliability["unit"]): string {
  const date = new Date(start);
  return unit === "day"
    ? date.toLocaleDateString("en", { month: "short", day: "numeric", timeZone: "UTC" })
    : date.toLocaleTimeString("en", { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
}
