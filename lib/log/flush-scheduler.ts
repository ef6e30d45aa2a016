import { setImmediate, setTimeout as sleep } from "node:timers/promises";

/** The flush interval is 0.5 ms for each live attempt, up to 50 ms, so that a busy process commits more at a time. */
function flushIntervalMs(liveAttempts: number): number {
  return Math.min(0.5 * liveAttempts, 50);
}

/** Decides when the writer flushes. Flushes never overlap, and all who ask for the next one share it. */
export class FlushScheduler {
  #latest: Promise<void> = Promise.resolve();
  #queued?: Promise<void>;
  #tick?: Promise<void>;
  #lastTickAt = 0;

  constructor(
    private readonly flush: () => Promise<void>,
    private readonly liveAttempts: () => number,
  ) {}

  /** Flushes without waiting for the interval, and resolves when that flush is over. */
  now(): Promise<void> {
    this.#queued ??= this.#latest.then(async () => {
      // Lets Node read the sockets first, so that what has just arrived is included.
      await setImmediate();
      this.#queued = undefined;
      await this.flush();
    });
    this.#latest = this.#queued;
    return this.#queued;
  }

  /** Flushes at the end of the interval, and resolves then, even if an earlier flush is stuck. */
  soon(): Promise<void> {
    this.#tick ??= this.#restOfInterval().then(() => {
      this.#tick = undefined;
      this.#lastTickAt = performance.now();
      void this.now();
    });
    return this.#tick;
  }

  async #restOfInterval(): Promise<void> {
    const ms = this.#lastTickAt + flushIntervalMs(this.liveAttempts()) - performance.now();
    if (ms >= 1) await sleep(ms);
  }
}
