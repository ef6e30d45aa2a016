import type { Attempt } from "@/lib/protocol/attempt";
import type { Conversation, Turn } from "@/lib/protocol/conversation";
import { type ApiError, isApiError } from "@/lib/protocol/error";
import { snapshotOf } from "@/lib/protocol/events";
import { reduce } from "@/lib/protocol/reduce";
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
export type ConversationState = Omit<Conversation, "id"> & {
  /** Null until the first turn is sent. */
  id: string | null;
  loaded: boolean;
  error: ApiError | null;
};

/** The loaded turns of a conversation. It hears of changes of status, and leaves deltas to each attempt's store. */
export class ConversationStore extends Store<ConversationState> {
  readonly #create = createOnce();
  #emptyId?: string;
  #otherTabs?: BroadcastChannel;
  /** Counts what has made replies in flight out of date. */
  #version = 0;

  constructor(id: string | null) {
    super({ id, title: "", turns: [], nextCursor: null, loaded: id === null, error: null });
  }

  protected activate(signal: AbortSignal): void {
    const refresh = (): void => {
      if (!document.hidden) void this.refresh();
    };
    const channel = new BroadcastChannel("conversations");
    channel.onmessage = ({ data }): void => {
      if (data === this.get().id) refresh();
    };
    this.#otherTabs = channel;
    signal.addEventListener("abort", () => {
      channel.close();
      this.#otherTabs = undefined;
    });
    document.addEventListener("visibilitychange", refresh, { signal });
    window.addEventListener("online", refresh, { signal });
    void this.refresh();
  }

  /** Fetches the newest page, and keeps the older turns that still lead to it. */
  readonly refresh = async (): Promise<void> => {
    const { id } = this.get();
    if (id === null) return;
    const version = ++this.#version;
    try {
      const page = await request<Conversation>(`/api/conversations/${id}`);
      if (version !== this.#version) return;
      const { turns, nextCursor } = this.get();
      const joint = turns.findIndex((turn) => turn.id === page.turns[0]?.id);
      const known = new Map(turns.flatMap((turn) => turn.attempts).map((attempt) => [attempt.id, attempt]));
      const newest = page.turns.map((turn) => ({
        ...turn,
        attempts: turn.attempts.map((attempt) => later(known.get(attempt.id), attempt)),
      }));
      this.set({
        title: page.title,
        turns: joint < 0 ? newest : [...turns.slice(0, joint), ...newest],
        nextCursor: joint < 0 ? page.nextCursor : nextCursor,
        loaded: true,
        error: null,
      });
    } catch (error) {
      if (version === this.#version) this.set({ error: error as ApiError });
    }
  };

  readonly loadOlder = async (): Promise<void> => {
    const { id, nextCursor } = this.get();
    if (nextCursor === null) return;
    const page = await request<Conversation>(`/api/conversations/${id}?cursor=${encodeURIComponent(nextCursor)}`);
    if (this.get().nextCursor !== nextCursor) return;
    this.set({ turns: [...page.turns, ...this.get().turns], nextCursor: page.nextCursor });
  };

  readonly send = async (turn: NewTurn): Promise<void> => {
    const id = this.get().id ?? (await this.#createConversation());
    const attachments = turn.attachments?.map((file) => file.id);
    const attempt = await this.#start(`/api/conversations/${id}/turns`, { ...turn, attachments });
    const { turns } = this.get();
    const sent: Turn = {
      id: attempt.turnId,
      text: turn.text,
      schema: turn.schema ?? null,
      attachments: turn.attachments ?? [],
      presetId: turn.presetId ?? null,
      attempts: [attempt],
      currentAttemptId: attempt.id,
      versions: [attempt.turnId],
    };
    this.#changed({ id, turns: turns.some((known) => known.id === sent.id) ? turns : [...turns, sent] });
  };

  /** On an older turn this starts a new branch, which the later turns are not part of. */
  readonly followUp = async (kind: FollowUp, attemptId: string, model?: string): Promise<void> => {
    const attempt = await this.#start(`/api/attempts/${attemptId}/${kind}`, { model });
    const { turns } = this.get();
    const index = turns.findIndex(({ id }) => id === attempt.turnId);
    const turn = turns[index];
    if (!turn) return this.refresh();
    const attempts = turn.attempts.some(({ id }) => id === attempt.id) ? turn.attempts : [...turn.attempts, attempt];
    this.#changed({ turns: [...turns.slice(0, index), { ...turn, attempts, currentAttemptId: attempt.id }] });
  };

  /** Takes in a newer copy of an attempt that is already here. */
  readonly adopt = (attempt: Attempt): void => {
    const update = (turn: Turn): Turn => ({
      ...turn,
      attempts: turn.attempts.map((known) => (known.id === attempt.id ? later(known, attempt) : known)),
    });
    this.set({ turns: this.get().turns.map((turn) => (turn.id === attempt.turnId ? update(turn) : turn)) });
  };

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

  #changed(changes: Partial<ConversationState>): void {
    this.set(changes);
    this.#otherTabs?.postMessage(this.get().id);
    void this.refresh();
  }
}

function later(known: Attempt | undefined, copy: Attempt): Attempt {
  return known ? reduce(known, snapshotOf(copy)) : copy;
}
