import { Prisma } from "@/lib/db/generated/client";
import type { Reliability } from "./schemas";

export const unitMs = { minute: 60_000, hour: 3_600_000, day: 86_400_000 };

/** From `from` up to, and without, `to`. `starts` are its periods. */
export type Range = { unit: Reliability["unit"]; from: number; to: number; starts: string[] };

/** `name` has passed the query's schema: `1h`, `24h`, a number of days such as `7d`, or a month such as `2027-01`. */
export function rangeOf(name: string): Range {
  if (name.includes("-")) {
    const first = new Date(name);
    return between("day", +first, Date.UTC(first.getUTCFullYear(), first.getUTCMonth() + 1));
  }
  const unit = name === "1h" ? "minute" : name === "24h" ? "hour" : "day";
  const step = unitMs[unit];
  const to = (Math.floor(Date.now() / step) + 1) * step;
  return between(unit, to - step * (name === "1h" ? 60 : Number.parseInt(name, 10)), to);
}

function between(unit: Range["unit"], from: number, to: number): Range {
  const length = (to - from) / unitMs[unit];
  const starts = Array.from({ length }, (_, index) => new Date(from + index * unitMs[unit]).toISOString());
  return { unit, from, to, starts };
}

export function within(column: "day" | "endedAt", { from, to }: Pick<Range, "from" | "to">): Prisma.Sql {
  const time = Prisma.raw(`"${column}"`);
  return Prisma.sql`${time} >= ${new Date(from)}::timestamp AND ${time} < ${new Date(to)}::timestamp`;
}
