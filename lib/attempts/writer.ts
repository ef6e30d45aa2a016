import { db } from "@/lib/db/client";
import { isOutage, retryWhile } from "@/lib/db/errors";
import type { AttemptEvent } from "@/lib/protocol/events";
import { logError } from "@/lib/telemetry/logger";
import { AttemptLog } from "./log";
import { numbered } from "./read";
import { type Batch, commitBatches } from "./sql/commit-batches";
import type { Fence } from "./sql/fence";

type Entry = { log: AttemptLog; batch: Batch };

/**
 * The more attempts are live, the longer each rests between commits: the cost is per commit, hardly per delta.
 * It is 40 ms at a hundred, and grows slowly from there, since a busy process adds delay of its own.
 */
function restMs(live: number): number {
  return Math.min(live * 0.4, 33 + live / 14, 64);
}

/** More attempts than this take turns, so that none waits for all the others to be read, stored and sent. */
const attemptsPerTurn = 128;

/** One per process. It commits many attempts' pending events together, and only then publishes them. */
export class Writer {
  /** The attempts that this process is running. */
  readonly logs = new Map<string, AttemptLog>();

  #waiting = new Set<AttemptLog>();
  /** Logs that are neither read nor committed, each with the tick that put it here. Oldest first. */
  #resting = new Map<AttemptLog, number>();
  #ticks = 0;
  #nextTickAt = 0;
  #ticking = false;
  #due = false;
  #committing = false;

  constructor(
    private readonly processId: string,
    private readonly publish: (attemptId: string, events: AttemptEvent[]) => void,
  ) {}

  open(fence: Fence, userId: string, lastSeq: number): AttemptLog {
    const log = new AttemptLog(fence, userId, lastSeq, this.#request);
    this.logs.set(fence.id, log);
    return log;
  }

  close(log: AttemptLog): void {
    if (this.logs.get(log.fence.id) === log) this.logs.delete(log.fence.id);
  }

  #request = (log: AttemptLog, urgent: boolean): void => {
    this.#waiting.add(log);
    if (urgent) {
      this.#wake(log);
      this.#commitSoon();
    } else this.#tickSoon();
  };

  #wake(log: AttemptLog): void {
    if (this.#resting.delete(log)) log.source?.resume();
  }

  #tickSoon(): void {
    if (this.#ticking) return;
    this.#ticking = true;
    const wait = this.#nextTickAt - performance.now();
    if (wait >= 1) setTimeout(this.#tick, wait);
    else queueMicrotask(this.#tick);
  }

  /** Ticks go on while a commit is stuck, so an outage leaves no provider unread. */
  #tick = (): void => {
    this.#ticking = false;
    const turns = Math.ceil(this.logs.size / attemptsPerTurn) || 1;
    const tickMs = restMs(this.logs.size) / turns;
    // A late tick is made up for, unless it was so late that the writer must have been idle.
    this.#nextTickAt = Math.max(this.#nextTickAt + tickMs, performance.now() + tickMs / 2);
    this.#ticks++;
    for (const [log, since] of this.#resting) {
      if (this.#ticks - since < turns) break;
      this.#wake(log);
    }
    if (this.#resting.size > 0) this.#tickSoon();
    this.#commitSoon();
  };

  /** An immediate comes after Node has read the sockets that were just woken. */
  #commitSoon(): void {
    this.#due = true;
    if (this.#committing) return;
    this.#committing = true;
    setImmediate(this.#commitWaiting);
  }

  #commitWaiting = async (): Promise<void> => {
    this.#due = false;
    const entries: Entry[] = [];
    for (const log of this.#waiting) {
      if (this.#resting.has(log)) continue;
      this.#waiting.delete(log);
      const batch = log.nextBatch();
      if (!batch) continue;
      entries.push({ log, batch });
      this.#resting.set(log, this.#ticks);
      log.source?.pause();
    }
    if (entries.length > 0) {
      this.#tickSoon();
      await this.#commit(entries);
    }
    this.#committing = false;
    if (this.#due) this.#commitSoon();
  };

  async #commit(entries: Entry[]): Promise<void> {
    try {
      const stored = await retryWhile(this.#waitsOut, () => this.#store(entries.map(({ batch }) => batch)));
      for (const { log, batch } of entries) {
        if (!stored.has(batch.id)) log.abandon();
        else {
          this.publish(batch.id, numbered(batch.id, batch.after, batch.events));
          log.acknowledge(batch);
        }
      }
    } catch (error) {
      // Postgres refused the statement. Halving finds the rows at fault, and spares the others.
      const [only] = entries;
      if (only && entries.length === 1) {
        logError("Postgres refused a batch", error, { attemptId: only.batch.id });
        only.log.abandon();
      } else {
        await this.#commit(entries.slice(0, entries.length / 2));
        await this.#commit(entries.slice(entries.length / 2));
      }
    }
  }

  #waitsOut = (error: unknown): boolean => {
    if (!isOutage(error)) return false;
    for (const log of this.logs.values()) log.haltIfFull();
    return true;
  };

  async #store(batches: Batch[]): Promise<Set<string>> {
    const stored = await commitBatches(this.processId, batches);
    if (stored.size === batches.length) return stored;
    // A batch that did not apply is either fenced out, or was committed by a try whose answer never came.
    const missed = batches.filter(({ id }) => !stored.has(id));
    const committed = await db().attempt.findMany({
      where: { ownerId: this.processId, OR: missed.map(({ id, epoch, last }) => ({ id, epoch, lastSeq: last })) },
      select: { id: true },
    });
    for (const { id } of committed) stored.add(id);
    return stored;
  }
}
