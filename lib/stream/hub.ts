import { db } from "@/lib/db/client";
import type { AttemptLog } from "@/lib/log/attempt-log";
import { findAttempt, ownAttempt } from "@/lib/log/read-attempts";
import { toAttempt } from "@/lib/log/to-attempt";
import { type AttemptEvent, numbered, snapshotOf } from "@/lib/protocol/events";
import { logError } from "@/lib/telemetry/logger";
import { pollAttempts } from "./poll-attempts";
import { type Sink, Subscription } from "./subscription";

/** Hands committed events to this process's subscribers: its own directly, and other processes' by polling. */
export class Hub {
  readonly subscriptions = new Set<Subscription>();
  #byAttempt = new Map<string, Set<Subscription>>();

  /** `localLogs` are those of the attempts that this process is running. */
  constructor(private readonly localLogs: ReadonlyMap<string, AttemptLog>) {}

  /** Sends `sink` an attempt's events past `after`: first those in Postgres, then each as it is committed. */
  async subscribe(userId: string, id: string, after: number, sink: Sink): Promise<void> {
    // Listen first and read afterwards, so that no event falls between the two.
    const subscription = new Subscription(id, userId, after, sink);
    this.#add(subscription);
    const log = this.localLogs.get(id);
    const hasMissedNothing = log?.userId === userId && log.seq === after && log.state.name === "open";
    if (hasMissedNothing) return;
    try {
      const stored = await ownAttempt(userId, id);
      if (stored.endedAt || after > stored.lastSeq) subscription.offer([snapshotOf(toAttempt(stored))]);
      else subscription.offer(numbered(id, after, stored.events.slice(after)));
    } catch (error) {
      sink.close();
      throw error;
    }
  }

  publish(attemptId: string, events: AttemptEvent[]): void {
    for (const subscription of this.#byAttempt.get(attemptId) ?? []) {
      try {
        subscription.offer(events);
      } catch (error) {
        // One subscriber's fault must not stop the writer, which all attempts share.
        logError("could not send to a subscriber", error, { attemptId });
        subscription.sink.close();
      }
    }
  }

  /** One query for all that is watched here and run elsewhere. */
  async poll(): Promise<void> {
    const afterById = new Map<string, number>();
    for (const { attemptId, seq, behind } of this.subscriptions) {
      if (this.localLogs.has(attemptId) && !behind) continue;
      afterById.set(attemptId, Math.min(seq, afterById.get(attemptId) ?? seq));
    }
    if (afterById.size === 0) return;
    for (const { id, after, over, events } of await pollAttempts(afterById)) {
      if (events) this.publish(id, numbered(id, after, events));
      // An attempt that is ending here is about to publish its own end.
      if (over && !this.localLogs.has(id) && this.#byAttempt.has(id)) await this.#finish(id);
    }
  }

  async dismissDisabledUsers(): Promise<void> {
    const subscriptions = [...this.subscriptions];
    if (subscriptions.length === 0) return;
    const ids = [...new Set(subscriptions.map(({ userId }) => userId))];
    const users = await db().user.findMany({ where: { id: { in: ids } }, select: { id: true, banned: true } });
    const allowed = new Set(users.filter((user) => !user.banned).map((user) => user.id));
    for (const { userId, sink } of subscriptions) if (!allowed.has(userId)) sink.close();
  }

  /** The events are gone, so the subscribers get the attempt as it ended. */
  async #finish(attemptId: string): Promise<void> {
    const stored = await findAttempt(attemptId);
    if (stored) this.publish(attemptId, [snapshotOf(toAttempt(stored))]);
    else for (const { sink } of this.#byAttempt.get(attemptId) ?? []) sink.close();
  }

  #add(subscription: Subscription): void {
    const { attemptId, sink } = subscription;
    const others = this.#byAttempt.get(attemptId) ?? new Set();
    this.#byAttempt.set(attemptId, others.add(subscription));
    this.subscriptions.add(subscription);
    sink.closed.addEventListener("abort", () => {
      this.subscriptions.delete(subscription);
      others.delete(subscription);
      if (others.size === 0) this.#byAttempt.delete(attemptId);
    });
  }
}
