import { db } from "@/lib/db/client";
import { type AttemptEvent, snapshotOf } from "@/lib/protocol/events";
import type { AttemptLog } from "./log";
import { findAttempt, numbered, toAttempt } from "./read";
import type { Reader } from "./reader";
import { pollAttempts, type Question } from "./sql/poll-attempts";

/** Hands committed events to this process's readers: its own directly, and other processes' by polling. */
export class Hub {
  #readers = new Map<string, Set<Reader>>();
  readerCount = 0;

  add(reader: Reader): void {
    const readers = this.#readers.get(reader.attemptId) ?? new Set();
    this.#readers.set(reader.attemptId, readers.add(reader));
    this.readerCount++;
  }

  remove(reader: Reader): void {
    const readers = this.#readers.get(reader.attemptId);
    if (readers?.delete(reader)) this.readerCount--;
    if (readers?.size === 0) this.#readers.delete(reader.attemptId);
  }

  readers(): Reader[] {
    return [...this.#readers.values()].flatMap((readers) => [...readers]);
  }

  publish(attemptId: string, events: AttemptEvent[]): void {
    for (const reader of this.#readers.get(attemptId) ?? []) reader.offer(events);
  }

  /**
   * One query for all that is watched here and run elsewhere. With `checkFences` it also covers what is run here and
   * has committed nothing since the last check, which is how a silent provider's socket is closed after a Stop on
   * another replica.
   */
  async poll(processId: string, logs: Map<string, AttemptLog>, checkFences: boolean): Promise<void> {
    const questions = new Map<string, Question>();
    for (const [id, log] of checkFences ? logs : []) {
      if (log.seq === log.checkedSeq) questions.set(id, { id, epoch: log.fence.epoch });
      log.checkedSeq = log.seq;
    }
    for (const [id, readers] of this.#readers) {
      for (const reader of readers) {
        if (logs.has(id) && !reader.behind) continue;
        const asked = questions.get(id);
        questions.set(id, { id, ...asked, after: Math.min(reader.seq, asked?.after ?? reader.seq) });
      }
    }
    if (questions.size === 0) return;

    for (const { id, state, held, events } of await pollAttempts(processId, [...questions.values()])) {
      const { after = 0, epoch } = questions.get(id) ?? {};
      const log = logs.get(id);
      if (!held && log && log.fence.epoch === epoch) log.abandon();
      if (events) this.publish(id, numbered(id, after, events));
      // An attempt that is ending here is about to publish its own end.
      if (state !== "live" && !log && this.#readers.has(id)) await this.#finish(id);
    }
  }

  /** The events are gone, so the readers get the attempt as it ended. */
  async #finish(attemptId: string): Promise<void> {
    const stored = await findAttempt(attemptId);
    if (stored) this.publish(attemptId, [snapshotOf(toAttempt(stored))]);
    else for (const reader of this.#readers.get(attemptId) ?? []) reader.close();
  }

  async dismissDisabledUsers(): Promise<void> {
    const readers = this.readers();
    if (readers.length === 0) return;
    const ids = [...new Set(readers.map((reader) => reader.userId))];
    const users = await db().user.findMany({ where: { id: { in: ids } }, select: { id: true, banned: true } });
    const allowed = new Set(users.filter((user) => !user.banned).map((user) => user.id));
    for (const reader of readers) if (!allowed.has(reader.userId)) reader.close();
  }
}
