/** Bytes that may wait for a reader. Past that it is cut off, and resumes by seq when it is ready. */
export const maxBacklog = 256 * 1024;

/**
 * A response body that is pushed to. It is an ordinary web stream with one shortcut: while the stream that Next pipes
 * it to keeps up, chunks are written straight there. The pipe's promises for each chunk were a tenth of the server's work.
 */
export class Outlet {
  readonly body: ReadableStream<Uint8Array>;

  #controller!: ReadableStreamDefaultController<Uint8Array>;
  #destination: WritableStreamDefaultWriter<Uint8Array> | undefined;
  /** Chunks that are taking the long way, which the shortcut must not overtake. */
  #queued = 0;

  constructor(cancel: () => void) {
    const start = (controller: ReadableStreamDefaultController<Uint8Array>): void => {
      this.#controller = controller;
    };
    this.body = new ReadableStream({ start, cancel }, { highWaterMark: maxBacklog, size: (chunk) => chunk.byteLength });
    const pipeTo = this.body.pipeTo.bind(this.body);
    this.body.pipeTo = (destination, options) => pipeTo(this.#relay(destination.getWriter(), options?.signal), options);
  }

  /** False if the backlog is full, and then nothing is sent. */
  send(bytes: Uint8Array): boolean {
    if (this.#queued === 0 && this.#destination?.desiredSize === 1) {
      // A destination that has failed has no desired size, so the next chunk takes the pipe, which reports the failure.
      this.#destination.write(bytes).catch(ignore);
      return true;
    }
    if ((this.#controller.desiredSize ?? 0) <= 0) return false;
    this.#queued++;
    this.#controller.enqueue(bytes);
    return true;
  }

  close(): void {
    this.#controller.close();
  }

  /** The pipe still carries the backlog, the end and an abort. */
  #relay(destination: WritableStreamDefaultWriter<Uint8Array>, signal?: AbortSignal): WritableStream<Uint8Array> {
    this.#destination = destination;
    return new WritableStream({
      write: async (bytes) => {
        // A write to a client that has left would never end, and the pipe would wait for it before it cancelled.
        await destination.ready;
        this.#queued--;
        if (!signal?.aborted) await destination.write(bytes);
      },
      close: () => destination.close(),
      abort: (reason) => destination.abort(reason),
    });
  }
}

function ignore(): void {}
