import { addAbortListener } from "node:events";
import type { AttemptEvent } from "@/lib/protocol/events";
import type { Sink } from "./subscription";

/** Bytes that may wait for a client. Past that it is cut off, and resumes by seq when it is ready. */
export const maxBacklog = 256 * 1024;

/** Proxies close a silent response, and the browser takes silence for a dead connection. */
const attemptKeepAliveMs = 1500;
const comment = ":\n\n";

export const streamHeaders = {
  "Content-Type": "text/event-stream; charset=utf-8",
  // These two keep proxies from holding events back to compress or to buffer them.
  "Cache-Control": "no-cache, no-store, no-transform",
  "X-Accel-Buffering": "no",
};

function toFrame(event: object): string {
  return `${"seq" in event ? `id: ${event.seq}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
}

type Options<Event> = {
  encode?: (event: Event) => string;
  greeting?: string;
  /** The last words, for a client that would take a bare close for a good end. */
  farewell?: () => string;
  keepAliveMs?: number;
};

/** A response body of server-sent events. Another wire format needs only another `encode`. */
export class SseSink<Event extends object = AttemptEvent> implements Sink<Event> {
  readonly body: ReadableStream<Uint8Array>;

  #stream!: ReadableStreamDefaultController<Uint8Array>;
  #closing = new AbortController();
  #keepAlive: NodeJS.Timeout;
  #encode: (event: Event) => string;
  #farewell?: () => string;

  /** Give the request's signal as `clientLeft`: a write that is stuck when the client leaves keeps Next from cancelling. */
  constructor(
    clientLeft?: AbortSignal,
    { encode = toFrame, greeting, farewell, keepAliveMs = attemptKeepAliveMs }: Options<Event> = {},
  ) {
    this.#encode = encode;
    this.#farewell = farewell;
    this.#keepAlive = setInterval(() => this.#write(comment), keepAliveMs).unref();
    this.body = new ReadableStream(
      {
        start: (stream) => {
          this.#stream = stream;
        },
        cancel: () => this.#release(),
      },
      { highWaterMark: maxBacklog, size: (chunk) => chunk.byteLength },
    );
    if (clientLeft) addAbortListener(clientLeft, () => this.close());
    // Next sends the headers only with the first chunk.
    this.#write(greeting || comment);
  }

  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  send(events: Event[]): void {
    // Encoded only if it can be sent, so that `farewell` goes by what the client has had.
    const text = this.#hasRoom ? events.map(this.#encode).join("") : "";
    if (text) this.#keepAlive.refresh();
    this.#write(text);
  }

  close(): void {
    if (this.closed.aborted) return;
    if (this.#farewell) this.#stream.enqueue(Buffer.from(this.#farewell()));
    this.#stream.close();
    this.#release();
  }

  get #hasRoom(): boolean {
    return !this.closed.aborted && (this.#stream.desiredSize ?? 0) > 0;
  }

  #write(text: string): void {
    if (!this.#hasRoom) this.close();
    else if (text) this.#stream.enqueue(Buffer.from(text));
  }

  #release(): void {
    clearInterval(this.#keepAlive);
    this.#closing.abort();
  }
}
