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

type Options<Event> = { encode?: (event: Event) => string; keepAliveMs?: number };

/** A response body of server-sent events. Another wire format needs only another `encode`. */
export class SseSink<Event extends object = AttemptEvent> implements Sink<Event> {
  readonly body: ReadableStream<Uint8Array>;

  #stream!: ReadableStreamDefaultController<Uint8Array>;
  #closing = new AbortController();
  #keepAlive: NodeJS.Timeout;
  #encode: (event: Event) => string;

  /** Give the request's signal as `clientLeft`: a write that is stuck when the client leaves keeps Next from cancelling. */
  constructor(clientLeft?: AbortSignal, { encode = toFrame, keepAliveMs = attemptKeepAliveMs }: Options<Event> = {}) {
    this.#encode = encode;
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
    this.#write(comment);
  }

  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  send(events: Event[]): void {
    this.#keepAlive.refresh();
    this.#write(events.map(this.#encode).join(""));
  }

  close(): void {
    if (!this.closed.aborted) this.#stream.close();
    this.#release();
  }

  #write(text: string): void {
    if (this.closed.aborted || (this.#stream.desiredSize ?? 0) <= 0) this.close();
    else this.#stream.enqueue(Buffer.from(text));
  }

  #release(): void {
    clearInterval(this.#keepAlive);
    this.#closing.abort();
  }
}
