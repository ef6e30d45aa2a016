import type { AttemptEvent } from "@/lib/protocol/events";
import { isFinal } from "@/lib/protocol/status";

/** Where a subscription's events go. How they are encoded is its own affair. */
export type Sink<Event = AttemptEvent> = { send(events: Event[]): void; close(): void; readonly closed: AbortSignal };

/** One client's place in an attempt's log. Whatever it is offered, it passes each seq on once and in order. */
export class Subscription {
  #highestOffered = 0;

  constructor(
    readonly attemptId: string,
    readonly userId: string,
    /** The last seq that the client has. */
    public seq: number,
    readonly sink: Sink,
  ) {}

  /** It has missed events, which only a read from Postgres can supply. */
  get behind(): boolean {
    return this.#highestOffered > this.seq;
  }

  offer(events: AttemptEvent[]): void {
    const next: AttemptEvent[] = [];
    for (const event of events) {
      this.#highestOffered = Math.max(this.#highestOffered, event.seq);
      if (event.type !== "snapshot" && event.seq !== this.seq + 1) continue;
      this.seq = event.seq;
      next.push(event);
    }
    if (next.length > 0) this.sink.send(next);
    if (next.some(isLast)) this.sink.close();
  }
}

function isLast(event: AttemptEvent): boolean {
  return event.type === "attempt.end" || (event.type === "snapshot" && isFinal(event.attempt.status));
}
