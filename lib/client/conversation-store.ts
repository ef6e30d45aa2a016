import type { Attempt } from "@/lib/protocol/attempt";
import type { Conversation, Place, Turn } from "@/lib/protocol/conversation";
import { type ApiError, isApiError } from "@/lib/protocol/error";
import { snapshotOf } from "@/lib/protocol/events";
import { reduce } from "@/lib/protocol/reduce";
import { announceChange, onChange } from "./changes";
import { createOnce, request } from "./request";
import { Store } from "./store";

export type NewTurn = {
  text: string;
  model?: string;
  schema?: Record<string, unknown>;
  attachments?: Turn["attachments"];
  presetId?: string;
};
export type FollowUp = "retry" | "continue";
/** A place that the person went to, with the words that they searched for if that is how. */
export type Visit = Place & { words?: string[] };
export type ConversationState = Omit<Conversation, "id" | "updatedAt"> & {
  /** Null until the first turn is sent. */
  id: string | null;
  loaded: boolean;
  error: ApiError | null;
  visit: Visit | null;
};

/** The loaded turns of a conversation. It hears of changes of status, and leaves deltas to each attempt's store. */
export class ConversationStore extends Store<ConversationState> {
  readonly #create = createOnce();
  #emptyId?: string;
  #announce = announceChange;
  /** Counts what has made replies in flight out of date. */
  #version = 0;
  /** Kept until some reply has been taken in, since a later request may overtake the one made for it. */
  #nextVisit: Visit | null = null;

  constructor(id: string | null) {
    const summary = { id, title: "", titlePending: false, pinned: false, archived: false };
    super({ ...summary, turns: [], nextCursor: null, loaded: id === null, error: null, visit: null });
  }

  protected activate(signal: AbortSignal): void {
    const refresh = (): void => {
      if (!document.hidden) void this.refresh();
    };
    this.#announce = onChange((id) => id === this.get().id && refresh(), signal);
    document.addEventListener("visibilitychange", refresh, { signal });
    window.addEventListener("online", refresh, { signal });
    void this.refresh();
  }

  /** Fetches the newest page, and keeps the older turns that still lead to it. */
  readonly refresh = async (): Promise<void> => {
    const { id } = this.get();
    if (id === null) return;
    const version = ++this.#version;
    const visit = this.#nextVisit;
    try {
      const page = await this.#fetchBackTo(visit?.turnId);
      if (version !== this.#version) return;
      const { title, turns, nextCursor } = this.get();
      const joint = turns.findIndex((turn) => turn.id === page.turns[0]?.id);
      const known = new Map(turns.flatMap((turn) => turn.attempts).map((attempt) => [attempt.id, attempt]));
      const newest = page.turns.map((turn) => ({
        ...turn,
        attempts: turn.attempts.map((attempt) => later(known.get(attempt.id), attempt)),
      }));
      this.#nextVisit = null;
      this.set({
        ...page,
        turns: joint < 0 ? newest : [...turns.slice(0, joint), ...newest],
        nextCursor: joint < 0 ? page.nextCursor : nextCursor,
        loaded: true,
        error: null,
        ...(visit && { visit }),
      });
      if (title && title !== page.title) this.#announce(id);
    } catch (error) {
      if (version === this.#version) this.set({ error: error as ApiError });
    }
  };

  readonly loadOlder = async (): Promise<void> => {
    const { id, nextCursor } = this.get();
    if (nextCursor === null) return;
    const page = await request<Conversation>(`/api/conversations/${id}?cursor=${nextCursor}`);
    if (this.get().nextCursor !== nextCursor) return;
    this.set({ turns: [...page.turns, ...this.get().turns], nextCursor: page.nextCursor });
  };

  /** Goes to a place on any branch, however far back. */
  readonly goTo = async (visit: Visit): Promise<void> => {
    const { id } = this.get();
    await request(`/api/conversations/${id}/branch`, { body: { turnId: visit.turnId, attemptId: visit.attemptId } });
    if (id) this.#announce(id);
    this.#nextVisit = visit;
    await this.refresh();
  };

  /** With `editOf`, the turn takes that one's place on a new branch. */
  readonly send = async (turn: NewTurn, editOf?: Turn): Promise<void> => {
    const id = this.get().id ?? (await this.#createConversation());
    const attachments = turn.attachments?.map((file) => file.id);
    const attempt = await this.#start(`/api/conversations/${id}/turns`, { ...turn, attachments, editOf: editOf?.id });
    const { turns } = this.get();
    const sent: Turn = {
      id: attempt.turnId,
      text: turn.text,
      schema: turn.schema ?? null,
      attachments: turn.attachments ?? editOf?.attachments ?? [],
      presetId: turn.presetId ?? editOf?.presetId ?? null,
      attempts: [attempt],
      currentAttemptId: attempt.id,
      versions: [...(editOf?.versions ?? []), attempt.turnId],
      alternatives: [attempt.id],
    };
    const replaced = turns.findIndex((known) => known.id === editOf?.id);
    const before = replaced < 0 ? turns : turns.slice(0, replaced);
    this.#changed(id, turns.some((known) => known.id === sent.id) ? turns : [...before, sent]);
  };

  /** On an older turn this starts a new branch, which the later turns are not part of. */
  readonly followUp = async (kind: FollowUp, attemptId: string, model?: string): Promise<void> => {
    const attempt = await this.#start(`/api/attempts/${attemptId}/${kind}`, { model });
    const { id, turns } = this.get();
    const index = turns.findIndex(({ id }) => id === attempt.turnId);
    const turn = turns[index];
    if (!id || !turn) return this.refresh();
    const attempts = turn.attempts.some(({ id }) => id === attempt.id) ? turn.attempts : [...turn.attempts, attempt];
    this.#changed(id, [...turns.slice(0, index), { ...turn, attempts, currentAttemptId: attempt.id }]);
  };

  /** Takes in a newer copy of an attempt that is already here. */
  readonly adopt = (attempt: Attempt): void => {
    const update = (turn: Turn): Turn => ({
      ...turn,
      attempts: turn.attempts.map((known) => (known.id === attempt.id ? later(known, attempt) : known)),
    });
    this.set({ turns: this.get().turns.map((turn) => (turn.id === attempt.turnId ? update(turn) : turn)) });
  };

  /** The newest page, made as long as it takes to hold the given turn. */
  async #fetchBackTo(turnId: string | undefined): Promise<Conversation> {
    const path = `/api/conversations/${this.get().id}`;
    let page = await request<Conversation>(path);
    while (turnId && page.nextCursor && !page.turns.some(({ id }) => id === turnId)) {
      const older = await request<Conversation>(`${path}?cursor=${page.nextCursor}&limit=200`);
      page = { ...older, turns: [...older.turns, ...page.turns] };
    }
    return page;
  }

  /** If the first turn is refused, the next try goes to the same empty conversation. */
  async #createConversation(): Promise<string> {
    this.#emptyId ??= (await this.#create<{ id: string }>("/api/conversations", {})).id;
    return this.#emptyId;
  }

  async #start(path: string, body: object): Promise<Attempt> {
    try {
      return await this.#create<Attempt>(path, body);
    } catch (error) {
      // A conflict means that the conversation has moved on elsewhere.
      if (isApiError(error) && error.status === 409) void this.refresh();
      throw error;
    }
  }

  #changed(id: string, turns: Turn[]): void {
    this.#nextVisit = null;
    this.set({ id, turns, visit: null });
    this.#announce(id);
    void this.refresh();
  }
}

function later(known: Attempt | undefined, copy: Attempt): Attempt {
  return known ? reduce(known, snapshotOf(copy)) : copy;
}
