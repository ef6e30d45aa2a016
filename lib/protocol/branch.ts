import type { Attempt } from "./attempt";

type Link = Pick<Attempt, "id" | "continuesId">;

/** An attempt and those that it continues, first to last, out of the attempts at its turn. */
export function chainOf<T extends Link>(attempts: T[], id: string | null): T[] {
  const byId = new Map<string | null, T>(attempts.map((attempt) => [attempt.id, attempt]));
  const chain: T[] = [];
  for (let link = byId.get(id); link; link = byId.get(link.continuesId)) chain.push(link);
  return chain.reverse();
}

/** Which of a turn's attempts are on screen. Only one that completed can be paged out of view. */
export function shownAttempts<T extends Link & Pick<Attempt, "status">>(attempts: T[], currentId: string): T[] {
  const current = new Set(chainOf(attempts, currentId));
  return attempts.filter((attempt) => attempt.status !== "completed" || current.has(attempt));
}

type Written = { text: string; calls: { textOffset: number }[] };

/** Each attempt's text since the chain's last tool call. What the model said before a call is commentary on it. */
export function answerParts(chain: Written[]): string[] {
  const start = chain.findLastIndex(({ calls }) => calls.length > 0);
  return chain.slice(Math.max(start, 0)).map(({ text, calls }) => text.slice(calls.at(-1)?.textOffset));
}
