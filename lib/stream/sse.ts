import { addAbortListener } from "node:events";
import type { AttemptEvent } from "@/lib/protocol/events";
import type { Sink } from "./subscription";

/** Bytes that may wait for a client. Past that it is cut off, and resumes by seq when it is ready. */
export const maxBacklog = 256 * 1024;

/** Proxies close a silent response, and the browser takes silence for a dead connection. */
const keepAliveMs = 1500;
const comment = ":\n\n";

function toFrame(event: AttemptEvent): string {
  return `id: ${event.seq}\ndata: ${JSON.stringify(event)}\n\n`;
}

/** A response body of server-sent events. Another wire format needs only another `encode`. */
export class SseSink implements Sink {
  readonly body: ReadableStream<Uint8Array>;

  #stream!: ReadableStreamDefaultController<Uint8Array>;
  #closing = new AbortController();
  #keepAlive = setInterval(() => this.#write(comment), keepAliveMs).unref();

  /** Give the request's signal as `clientLeft`: a write that is stuck when the client leaves keeps Next from cancelling. */
  constructor(
    clientLeft?: AbortSignal,
    private readonly encode: (event: AttemptEvent) => string = toFrame,
  ) {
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

  send(events: AttemptEvent[]): void {
    this.#keepAlive.refresh();
    this.#write(events.map(this.encode).join(""));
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
