import type { Summary } from "@/lib/protocol/conversation";

const recent = { Today: 0, Yesterday: 1, "Previous 7 days": 7, "Previous 30 days": 30 };
const month = new Intl.DateTimeFormat("en", { month: "long", year: "numeric" });

/** The heading that a conversation is listed under, by the reader's own calendar. */
export function headingOf({ pinned, updatedAt }: Summary): string {
  if (pinned) return "Pinned";
  const now = new Date();
  const time = new Date(updatedAt);
  const since = (days: number): boolean => time >= new Date(now.getFullYear(), now.getMonth(), now.getDate() - days);
  return Object.entries(recent).find(([, days]) => since(days))?.[0] ?? month.format(time);
}
