import { EventEmitter, on } from "node:events";
import type { Readable } from "node:stream";
import { streamOf } from "@/lib/demo/faults";
import type { WireResponse } from "@/lib/providers/types";
import type { Reply } from "./typical-client";

/** Hands every chunk of Holdfast's replies to the typical clients too. Each reads at its own pace, to its own end. */
export class Splitter {
  readonly #requests = new EventEmitter();
  readonly #hangUp = new AbortController();

  /** For a typical client: gives each reply in turn, and nothing once Holdfast has made its last request. */
  listen(): () => Promise<Reply | undefined> {
    // A client that has given up no longer listens for errors.
    const inbox = new EventEmitter().on("error", () => {});
    const replies = on(inbox, "reply", { close: ["over"] });
    this.#requests.on("failure", (error) => inbox.emit("error", error));
    this.#requests.on("over", () => inbox.emit("over"));
    this.#requests.on("response", ({ status, body }: WireResponse) => {
      if (this.#hangUp.signal.aborted) return;
      inbox.emit("reply", { status, chunks: this.#untilHangUp(chunksOf(body, this.#hangUp.signal)) });
    });
    return async () => (await replies.next()).value?.[0];
  }

  /** Gives Holdfast's copy. When Holdfast lets go of it, the others read on. */
  share(response: WireResponse): WireResponse {
    this.#requests.emit("response", response);
    const chunks = chunksOf(response.body);
    return { ...response, body: streamOf(() => chunks) };
  }

  fail(error: unknown): void {
    this.#requests.emit("failure", error);
  }

  finish(): void {
    this.#requests.emit("over");
  }

  /** Ends the typical clients' connections alone, with this error. */
  hangUp(error: Error): void {
    this.#hangUp.abort(error);
  }

  async *#untilHangUp(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    try {
      yield* chunks;
    } catch (error) {
      throw this.#hangUp.signal.reason ?? error;
    }
  }
}

/** Listens from this moment, and delivers all that came before an error ahead of that error. */
function chunksOf(body: Readable, signal?: AbortSignal): AsyncIterable<Buffer> {
  const events = on(body, "data", { close: ["end"], signal });
  return (async function* (): AsyncGenerator<Buffer> {
    for await (const [chunk] of events) yield chunk;
  })();
}
