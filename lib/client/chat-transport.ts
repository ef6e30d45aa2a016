import type { Attempt } from "@/lib/protocol/attempt";
import type { Conversation, Turn } from "@/lib/protocol/conversation";
import { isFinal } from "@/lib/protocol/status";
import { stopAttempt } from "./actions";
import { AttemptStore } from "./attempt-store";
import { createOnce, request, type Server } from "./request";
import { type Chunk, chunksBetween, lastChunks, type Message, messagesOf } from "./ui-messages";

type Sending = {
  trigger: "submit-message" | "regenerate-message";
  chatId: string;
  /** On `submit-message`, the message that was edited. */
  messageId?: string;
  messages: { id: string; role: string; parts: { type: string; text?: string }[] }[];
  /** More fields for the request, such as `model`. */
  body?: object;
};

/** A transport for the Vercel AI SDK's `useChat`, whose `id` is a Holdfast conversation's. */
export class HoldfastTransport {
  /** Tells `useChat` that a resumed stream starts at the answer's beginning. */
  readonly resumeStreamIsReplay = true;

  readonly #create: ReturnType<typeof createOnce>;
  #sending?: Promise<unknown>;

  constructor(private readonly server: Server = {}) {
    this.#create = createOnce(server);
  }

  /** The current branch, for the `messages` of `useChat`. */
  async loadMessages(chatId: string): Promise<Message[]> {
    return (await this.#turns(chatId)).flatMap(messagesOf);
  }

  async sendMessages(sending: Sending): Promise<ReadableStream<Chunk>> {
    const begun = this.#begin(sending);
    this.#sending = begun.catch(() => {});
    return this.#follow(await begun);
  }

  /** Even an answer that has ended is sent again, since it may have ended after its message was loaded. */
  async reconnectToStream({ chatId }: { chatId: string }): Promise<ReadableStream<Chunk> | null> {
    const attempt = await this.#last(chatId);
    return attempt ? this.#follow(attempt) : null;
  }

  /** Stops the answer. The `stop` of `useChat` only stops listening, since it is also called when a page is left. */
  async stop(chatId: string): Promise<void> {
    await this.#sending;
    const attempt = await this.#last(chatId);
    if (attempt) await stopAttempt(attempt.id, this.server);
  }

  async #begin({ trigger, chatId, messageId, messages, body }: Sending): Promise<Attempt> {
    const place = messages.findLastIndex(({ role }) => role === "user");
    const parts = messages[place]?.parts ?? [];
    if (parts.some(({ type }) => type !== "text")) {
      throw new Error("Only text can be sent. Upload a file to /api/attachments, and give its id in body.attachments.");
    }
    const text = parts.map((part) => part.text).join("\n");
    // An answer's message has its attempt's id.
    const follows = messages.slice(0, place).findLast(({ role }) => role === "assistant")?.id ?? null;

    const again = trigger === "regenerate-message";
    const turns = again || messageId ? await this.#turns(chatId) : [];
    const turn = turns.find((_turn, index) => (turns[index - 1]?.currentAttemptId ?? null) === follows);
    // A retry of a continuation would give only the answer's end again.
    const first = turn?.attempts.findLast(({ continuesId }) => continuesId === null);
    if (first && again && turn?.text === text) return this.#create(`/api/attempts/${first.id}/retry`, { ...body });
    return this.#create(`/api/conversations/${chatId}/turns`, {
      ...body,
      text,
      ...(turn ? { editOf: turn.id } : { follows }),
    });
  }

  #follow(attempt: Attempt): ReadableStream<Chunk> {
    const store = new AttemptStore(attempt, this.server);
    let sent: Attempt | undefined;
    let unsubscribe: () => void;
    return new ReadableStream({
      start(stream) {
        const update = (): void => {
          const { attempt: now, connection } = store.get();
          const chunks = chunksBetween(sent, now);
          sent = now;
          if (isFinal(now.status)) chunks.push(...lastChunks(now));
          else if (connection === "refused")
            chunks.push({ type: "error", errorText: "This answer can no longer be read." });
          for (const chunk of chunks) stream.enqueue(chunk);
          if (!isFinal(now.status) && connection !== "refused") return;
          unsubscribe();
          stream.close();
        };
        unsubscribe = store.subscribe(update);
        update();
      },
      cancel: () => unsubscribe(),
    });
  }

  async #last(chatId: string): Promise<Attempt | undefined> {
    const turn = (await this.#page(chatId, "limit=1")).turns.at(-1);
    return turn?.attempts.find(({ id }) => id === turn.currentAttemptId);
  }

  async #turns(chatId: string, cursor?: string): Promise<Turn[]> {
    const { turns, nextCursor } = await this.#page(chatId, `limit=200${cursor ? `&cursor=${cursor}` : ""}`);
    return nextCursor ? [...(await this.#turns(chatId, nextCursor)), ...turns] : turns;
  }

  #page(chatId: string, query: string): Promise<Conversation> {
    return request(`/api/conversations/${chatId}?${query}`, { server: this.server });
  }
}
