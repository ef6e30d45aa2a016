import type { AttemptEvent } from "@/lib/protocol/events";
import { isFinal } from "@/lib/protocol/status";
import { Outlet } from "./outlet";

const comment = Buffer.from(":\n\n");

/** One open event stream. Whatever it is offered, it sends each seq once and in order. */
export class Reader {
  #outlet = new Outlet(() => this.#release());
  readonly body = this.#outlet.body;

  #committed = 0;
  #quiet = true;
  #closed = false;

  constructor(
    readonly attemptId: string,
    readonly userId: string,
    /** The last seq that the client has. */
    public seq: number,
    private readonly onClose: (reader: Reader) => void,
  ) {
    // Next sends the headers only with the first chunk.
    this.#outlet.send(comment);
  }

  /** Events exist that it has not sent, and that nobody is about to offer it. */
  get behind(): boolean {
    return this.#committed > this.seq;
  }

  offer(events: AttemptEvent[]): void {
    let frames = "";
    let ended = false;
    for (const event of events) {
      this.#committed = Math.max(this.#committed, event.seq);
      if (event.type !== "snapshot" && event.seq !== this.seq + 1) continue;
      this.seq = event.seq;
      frames += `id: ${event.seq}\ndata: ${JSON.stringify(event)}\n\n`;
      ended = event.type === "attempt.end" || (event.type === "snapshot" && isFinal(event.attempt.status));
    }
    if (frames) this.#send(Buffer.from(frames));
    if (ended) this.close();
  }

  /** Proxies close a silent response, and the browser takes silence for a dead connection. */
  keepAlive(): void {
    if (this.#quiet) this.#send(comment);
    this.#quiet = true;
  }

  close(): void {
    if (!this.#closed) this.#outlet.close();
    this.#release();
  }

  #send(bytes: Uint8Array): void {
    if (!this.#closed && !this.#outlet.send(bytes)) this.close();
    this.#quiet = false;
  }

  #release(): void {
    this.#closed = true;
    this.onClose(this);
  }
}
