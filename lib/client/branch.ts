import type { Attempt } from "@/lib/protocol/attempt";
import type { Conversation, Place, Turn } from "@/lib/protocol/conversation";
import { snapshotOf } from "@/lib/protocol/events";
import { reduce } from "@/lib/protocol/reduce";
import { request, type Server } from "./request";

type Page = Pick<Conversation, "turns" | "nextCursor">;

/** The last turn of a branch, and the attempt that it ends at. */
export function tipOf(turns: Turn[]): Required<Place> | null {
  const last = turns.at(-1);
  return last ? { turnId: last.id, attemptId: last.currentAttemptId } : null;
}

export function placeQuery(place: Place | null): string {
  if (!place) return "";
  const { turnId, attemptId } = place;
  return `?${new URLSearchParams({ turnId, ...(attemptId && { attemptId }) })}`;
}

/** Makes the branch through a place the current one, on every device. */
export async function selectBranch(id: string, { turnId, attemptId }: Place, server?: Server): Promise<void> {
  await request(`/api/conversations/${id}/branch`, { body: { turnId, attemptId }, server });
}

/** The newest page of the branch through a place, or of the current one, made long enough to hold the turn `backTo`. */
export async function fetchBranch(
  id: string,
  through: Place | null,
  backTo?: string,
  server?: Server,
): Promise<Conversation> {
  const path = `/api/conversations/${id}`;
  let page = await request<Conversation>(path + placeQuery(through), { server });
  while (backTo && page.nextCursor && !page.turns.some((turn) => turn.id === backTo)) {
    const older = await request<Conversation>(`${path}?cursor=${page.nextCursor}&limit=200`, { server });
    page = { ...page, turns: [...older.turns, ...page.turns], nextCursor: older.nextCursor };
  }
  return page;
}

/** Keeps the loaded turns that still lead to the newest page, and the later copy of each attempt. */
export function mergeNewest(loaded: Page, page: Page): Page {
  const known = new Map(loaded.turns.flatMap((turn) => turn.attempts).map((attempt) => [attempt.id, attempt]));
  const newest = page.turns.map((turn) => ({
    ...turn,
    attempts: turn.attempts.map((attempt) => later(known.get(attempt.id), attempt)),
  }));
  const joint = loaded.turns.findIndex((turn) => turn.id === page.turns[0]?.id);
  return joint < 0
    ? { turns: newest, nextCursor: page.nextCursor }
    : { turns: [...loaded.turns.slice(0, joint), ...newest], nextCursor: loaded.nextCursor };
}

export function later(known: Attempt | undefined, copy: Attempt): Attempt {
  return known ? reduce(known, snapshotOf(copy)) : copy;
}
