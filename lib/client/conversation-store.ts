import type { Attempt, Effort } from "@/lib/protocol/attempt";
import type { Conversation, Place, QueuedMessage, Turn } from "@/lib/protocol/conversation";
import { type ApiError, isApiError } from "@/lib/protocol/error";
import { fetchBranch, later, mergeNewest, selectBranch, tipOf } from "./branch";
import { readOnChange } from "./changes";
import { isHidden, onPageEvent } from "./page";
import { createOnce, isRefusal, request, type Server } from "./request";
import { Store } from "./store";

export type NewTurn = {
  text: string;
  model?: string;
  effort?: Effort | null;
  schema?: Record<string, unknown>;
  attachments?: Turn["attachments"];
  presetId?: string | null;
  recover?: boolean;
  queue?: boolean;
  /** The project to put the conversation in, if this turn begins it. */
  projectId?: string;
};
export type FollowUp = "retry" | "continue";
/** A place that the person went to, with what they searched for if that is how. */
export type Visit = Place & { query?: string };
export type ConversationState = Omit<Conversation, "id" | "updatedAt" | "headAttemptId"> & {
  /** Null until the first turn is sent. */
  id: string | null;
  loaded: boolean;
  error: ApiError | null;
  visit: Visit | null;
  /** The end of the branch on screen, while that is not the conversation's current one. */
  viewing: Place | null;
  /** The last attempt that the person began here, and not the server or another device. */
  begunId: string | null;
  /** The branch that Continue or Retry on an older turn has just left, and how many later turns it has. */
  left: { tip: Place; turns: number } | null;
};
type Destination = Pick<ConversationState, "visit" | "viewing">;

/** The loaded turns of a conversation. It hears of changes of status, and leaves deltas to each attempt's store. */
export class ConversationStore extends Store<ConversationState> {
  #create: ReturnType<typeof createOnce>;
  #emptyId?: string;
  /** Counts what has made replies in flight out of date. */
  #version = 0;
  /** Kept until some reply has been taken in, since a later request may overtake the one made for it. */
  #destination: Destination | null = null;

  constructor(
    id: string | null,
    viewing: Place | null = null,
    private readonly server?: Server,
  ) {
    const summary = {
      id,
      title: "",
      titlePending: false,
      pinned: false,
      archived: false,
      projectId: null,
      readAttemptId: null,
    };
    super({
      ...summary,
      turns: [],
      queue: [],
      nextCursor: null,
      loaded: id === null,
      error: null,
      visit: null,
      viewing,
      begunId: null,
      left: null,
    });
    this.#create = createOnce(server);
  }

  protected activate(signal: AbortSignal): void {
    const refresh = async (): Promise<boolean> => {
      if (isHidden()) return true;
      await this.refresh();
      const { error } = this.get();
      return !error || isRefusal(error);
    };
    readOnChange((id) => id === this.get().id, refresh, signal);
    onPageEvent(["visibilitychange", "online"], refresh, signal);
    void this.refresh();
  }

  protected override set(changes: Partial<ConversationState>): void {
    // A request repeats one whose reply was lost only while the person sees what they saw then.
    if (changes.turns && tipOf(changes.turns)?.attemptId !== tipOf(this.get().turns)?.attemptId) {
      this.#create = createOnce(this.server);
    }
    super.set(changes);
  }

  /** Fetches the newest page of the branch that is being viewed, or else of the current one. */
  readonly refresh = async (): Promise<void> => {
    const { id } = this.get();
    if (id === null) return;
    const version = ++this.#version;
    const destination = this.#destination;
    const { viewing, visit } = destination ?? this.get();
    try {
      const { headAttemptId, ...page } = await fetchBranch(id, viewing, destination?.visit?.turnId, this.server);
      if (version !== this.#version) return;
      const tip = tipOf(page.turns);
      this.#destination = null;
      this.set({
        ...page,
        ...mergeNewest(this.get(), page),
        loaded: true,
        error: null,
        visit,
        viewing: tip?.attemptId === headAttemptId ? null : tip,
      });
    } catch (error) {
      if (version !== this.#version) return;
      // The place may be from an address that was cut short.
      const noSuchPlace = viewing && !destination && isApiError(error) && [400, 404].includes(error.status);
      this.set(noSuchPlace ? { viewing: null } : { error: error as ApiError });
      if (noSuchPlace) await this.refresh();
    }
  };

  readonly loadOlder = async (): Promise<void> => {
    const { id, nextCursor } = this.get();
    if (nextCursor === null) return;
    const page = await request<Conversation>(`/api/conversations/${id}?cursor=${nextCursor}`, { server: this.server });
    if (this.get().nextCursor !== nextCursor) return;
    this.set({ turns: [...page.turns, ...this.get().turns], nextCursor: page.nextCursor });
  };

  /** Shows a place on any branch, however far back, and changes nothing on the server. */
  readonly view = (visit: Visit): Promise<void> => this.#goTo({ visit, viewing: visit });

  /** Stays where a search led, without its marks. */
  readonly endSearch = (): void => {
    const { visit } = this.get();
    this.set({ visit: visit && { turnId: visit.turnId, attemptId: visit.attemptId } });
  };

  readonly showCurrent = (): Promise<void> => this.#goTo({ visit: null, viewing: null });

  /** Makes the branch through a place the current one, and shows it. */
  readonly select = async (place: Place): Promise<void> => {
    const { id } = this.get();
    if (id === null) return;
    await selectBranch(id, place, this.server);
    this.set({ left: null });
    await this.#goTo({ visit: place, viewing: null });
  };

  /** The turn follows what is on screen, or is refused. With `editOf`, it takes that one's place on a new branch. */
  readonly send = async ({ projectId, ...turn }: NewTurn, editOf?: Turn): Promise<void> => {
    const { viewing, turns: seen } = this.get();
    const follows = tipOf(seen)?.attemptId ?? null;
    const id = this.get().id ?? (await this.#createConversation(projectId));
    // If another device moves the conversation between these two requests, `follows` refuses the second.
    if (viewing && !editOf) await selectBranch(id, viewing, this.server);
    const attempt = await this.#start<Attempt | QueuedMessage>(`/api/conversations/${id}/turns`, {
      ...turn,
      attachments: turn.attachments?.map((file) => file.id),
      ...(editOf ? { editOf: editOf.id } : { follows }),
    });
    if ("held" in attempt) return this.#queued(attempt);
    const sent: Turn = {
      id: attempt.turnId,
      text: turn.text,
      schema: turn.schema ?? null,
      attachments: turn.attachments ?? editOf?.attachments ?? [],
      presetId: turn.presetId === undefined ? (editOf?.presetId ?? null) : turn.presetId,
      attempts: [attempt],
      currentAttemptId: attempt.id,
      versions: [...(editOf?.versions ?? []), attempt.turnId],
      alternatives: [attempt.id],
    };
    // A refresh that overtook the reply may have brought this turn already, or another branch.
    const { turns } = this.get();
    const overtaken = tipOf(turns)?.attemptId !== tipOf(seen)?.attemptId;
    const replaced = turns.findIndex((known) => known.id === editOf?.id);
    const before = replaced < 0 ? turns : turns.slice(0, replaced);
    this.#changed(id, attempt, overtaken || turns.some((known) => known.id === sent.id) ? turns : [...before, sent]);
  };

  /** On an older turn this starts a new branch, which the later turns are not part of. */
  readonly followUp = async (
    kind: FollowUp,
    attemptId: string,
    options: Pick<NewTurn, "model" | "effort" | "recover"> = {},
  ): Promise<void> => {
    const seen = this.get().turns;
    const attempt = await this.#start<Attempt>(`/api/attempts/${attemptId}/${kind}`, options);
    const { id, turns } = this.get();
    const index = turns.findIndex(({ id }) => id === attempt.turnId);
    const turn = turns[index];
    if (!id || !turn) return this.refresh();
    const attempts = turn.attempts.some(({ id }) => id === attempt.id) ? turn.attempts : [...turn.attempts, attempt];
    this.#changed(id, attempt, [...turns.slice(0, index), { ...turn, attempts, currentAttemptId: attempt.id }]);
    const [tip, after] = [tipOf(seen), seen.length - 1 - seen.findIndex(({ id }) => id === turn.id)];
    if (tip && after > 0) this.set({ left: { tip, turns: after } });
  };

  /** Sends a message that is held. */
  readonly sendQueued = async (messageId: string): Promise<void> => {
    const { id: begunId } = await request<Attempt>(`/api/queued-messages/${messageId}/send`, {
      body: {},
      server: this.server,
    });
    await this.refresh();
    this.set({ begunId });
  };

  readonly withdraw = async (messageId: string): Promise<void> => {
    await request(`/api/queued-messages/${messageId}`, { method: "DELETE", server: this.server });
    await this.refresh();
  };

  /** Takes in a newer copy of an attempt that is already here. */
  readonly adopt = (attempt: Attempt): void => {
    const update = (turn: Turn): Turn => ({
      ...turn,
      attempts: turn.attempts.map((known) => (known.id === attempt.id ? later(known, attempt) : known)),
    });
    this.set({ turns: this.get().turns.map((turn) => (turn.id === attempt.turnId ? update(turn) : turn)) });
  };

  async #goTo(destination: Destination): Promise<void> {
    this.#destination = destination;
    this.set({ error: null });
    await this.refresh();
    const { error } = this.get();
    if (!error || this.#destination !== destination) return;
    this.#destination = null;
    throw error;
  }

  /** If the first turn gets no reply, the next try goes to the same empty conversation. */
  async #createConversation(projectId?: string): Promise<string> {
    this.#emptyId ??= (await this.#create<{ id: string }>("/api/conversations", { projectId })).id;
    return this.#emptyId;
  }

  /** A first turn that was refused leaves nothing in the sidebar. */
  async #discardEmpty(): Promise<void> {
    const path = `/api/conversations/${this.#emptyId}?ifEmpty=true`;
    const gone = await request(path, { method: "DELETE", server: this.server }).catch(() => null);
    if (gone) this.#emptyId = undefined;
  }

  async #start<Created>(path: string, body: object): Promise<Created> {
    try {
      return await this.#create<Created>(path, body);
    } catch (error) {
      if (isApiError(error) && error.status === 409) {
        // The conversation has moved on, so its end is shown. Even a new one can have, by a turn whose reply was lost.
        this.set({ id: this.get().id ?? this.#emptyId ?? null, visit: null });
        void this.refresh();
      } else if (isApiError(error) && error.status > 0 && this.get().id === null) {
        await this.#discardEmpty();
      }
      throw error;
    }
  }

  #changed(id: string, begun: Attempt, turns: Turn[]): void {
    this.#destination = null;
    this.set({ id, turns, visit: null, viewing: null, left: null, begunId: begun.id });
    void this.refresh();
  }

  #queued(message: QueuedMessage): void {
    const { queue } = this.get();
    if (!queue.some(({ id }) => id === message.id)) this.set({ queue: [...queue, message] });
    void this.refresh();
  }
}
