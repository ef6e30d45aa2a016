import { db } from "@/lib/db/client";
import { throughOutage } from "@/lib/db/errors";
import type { AttemptEvent } from "@/lib/protocol/events";
import { logError } from "@/lib/telemetry/logger";
import { AttemptLog } from "./log";
import { numbered } from "./read";
import { type Batch, commitBatches } from "./sql/commit-batches";
import type { Fence } from "./sql/fence";

type Entry = { log: AttemptLog; batch: Batch };

/** The more attempts are live, the longer commits wait for company: their cost is mostly per statement and per row. */
function spacingMs(live: number): number {
  return Math.min(60, live / 4);
}

/** One per process. It commits every live attempt's pending events together, and only then publishes them. */
export class Writer {
  /** The attempts that this process is running. */
  readonly logs = new Map<string, AttemptLog>();

  #waiting = new Set<AttemptLog>();
  #urgent = new Set<AttemptLog>();
  #committing = false;
  #timer: NodeJS.Timeout | undefined;
  #dueAt = 0;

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
    if (urgent) this.#urgent.add(log);
    this.#schedule();
  };

  #schedule(): void {
    if (this.#committing || this.#waiting.size === 0) return;
    if (this.#urgent.size === 0 && this.#timer) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const wait = this.#urgent.size > 0 ? 0 : this.#dueAt - performance.now();
    if (wait >= 1) this.#timer = setTimeout(this.#commitDue, wait);
    else {
      this.#committing = true;
      setImmediate(this.#commitDue);
    }
  }

  /** Before the others are due, an urgent log goes alone. Taking them along would undo the spacing under load. */
  #commitDue = async (): Promise<void> => {
    this.#committing = true;
    this.#timer = undefined;
    const now = performance.now();
    const everyone = this.#urgent.size === 0 || now >= this.#dueAt;
    if (everyone) this.#dueAt = now + spacingMs(this.logs.size);
    const entries: Entry[] = [];
    for (const log of everyone ? this.#waiting : this.#urgent) {
      this.#waiting.delete(log);
      const batch = log.nextBatch();
      if (batch) entries.push({ log, batch });
    }
    this.#urgent.clear();
    if (entries.length > 0) await this.#commit(entries);
    this.#committing = false;
    this.#schedule();
  };

  async #commit(entries: Entry[]): Promise<void> {
    try {
      const stored = await throughOutage(() => this.#store(entries.map(({ batch }) => batch)));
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
