import type { ConversationList } from "@/lib/protocol/conversation";
import type { ApiError } from "@/lib/protocol/error";
import { readOnChange } from "./changes";
import { isRefusal, request, type Server } from "./request";
import { Store } from "./store";

export type ListedConversation = ConversationList["conversations"][number];
export type ListState = { conversations?: ListedConversation[]; nextCursor: string | null; error: ApiError | null };

/** The person's recent conversations, as far back as they have scrolled. */
export class ListStore extends Store<ListState> {
  #pages: ConversationList[] = [];
  /** Reads take turns, so that none puts back what a later one has replaced. */
  #reading: Promise<unknown> = Promise.resolve();

  /** Given a project, it lists only that one's. */
  constructor(
    private readonly projectId?: string,
    private readonly server?: Server,
  ) {
    super({ nextCursor: null, error: null });
  }

  protected activate(signal: AbortSignal): void {
    readOnChange(() => true, this.refresh, signal);
    void this.refresh();
  }

  /** Reads every page again, since a conversation moves from one to another. False if that is worth another try. */
  readonly refresh = (): Promise<boolean> =>
    this.#read("again").then(
      () => true,
      (error: ApiError) => {
        this.set({ error });
        return isRefusal(error);
      },
    );

  readonly loadOlder = (): Promise<void> => this.#read("older");

  #read(which: "again" | "older"): Promise<void> {
    const { projectId } = this;
    const read = this.#reading.then(async () => {
      const pages = which === "older" ? [...this.#pages] : [];
      const wanted = which === "older" ? pages.length + 1 : Math.max(1, this.#pages.length);
      while (pages.length < wanted && pages.at(-1)?.nextCursor !== null) {
        const cursor = pages.at(-1)?.nextCursor;
        const query = new URLSearchParams({ ...(projectId && { projectId }), ...(cursor && { cursor }) });
        pages.push(await request(`/api/conversations${query.size > 0 ? `?${query}` : ""}`, { server: this.server }));
      }
      this.#pages = pages;
      // One that was unpinned between two requests is on both pages.
      const byId = new Map(pages.flatMap((page) => page.conversations).map((listed) => [listed.id, listed]));
      this.set({ conversations: [...byId.values()], nextCursor: pages.at(-1)?.nextCursor ?? null, error: null });
    });
    this.#reading = read.catch(() => {});
    return read;
  }
}
