import { db, reservedDb } from "@/lib/db/client";
import { isOutage, retryWhile } from "@/lib/db/errors";
import { type AttemptEvent, numbered } from "@/lib/protocol/events";
import { logError } from "@/lib/telemetry/logger";
import { AttemptLog } from "./attempt-log";
import { type Batch, commitBatches } from "./commit-batches";
import { type Fence, readHeld } from "./fence";
import { FlushScheduler } from "./flush-scheduler";

type Entry = { log: AttemptLog; batch: Batch };

/** Characters that one attempt may pile up while Postgres is unavailable. */
const maxBuffered = 1_000_000;

/** One per process. It commits many attempts' pending events together, and only then publishes them. */
export class Writer {
  /** The attempts that this process is running. */
  readonly logs = new Map<string, AttemptLog>();

  #scheduler = new FlushScheduler(
    () => this.#flush(),
    () => this.logs.size,
  );

  constructor(
    private readonly processId: string,
    private readonly publish: (attemptId: string, events: AttemptEvent[]) => void,
  ) {}

  open(fence: Fence, userId: string, lastSeq: number): AttemptLog {
    const log = new AttemptLog(fence, userId, lastSeq, this.#scheduler);
    this.logs.set(fence.id, log);
    return log;
  }

  remove(log: AttemptLog): void {
    if (this.logs.get(log.fence.id) === log) this.logs.delete(log.fence.id);
  }

  /** An attempt whose provider is silent commits nothing, and would not otherwise learn of a Stop on another replica. */
  async checkFences(): Promise<void> {
    const logs = [...this.logs.values()];
    if (logs.length === 0) return;
    const held = await readHeld(db(), this.processId, fencesOf(logs));
    for (const log of logs) if (!held.has(log.fence.id)) log.close("revoked");
  }

  async #flush(): Promise<void> {
    const entries: Entry[] = [];
    for (const log of this.logs.values()) {
      const batch = log.takeBatch();
      if (batch) entries.push({ log, batch });
    }
    if (entries.length > 0) await this.#commit(entries);
  }

  async #commit(entries: Entry[]): Promise<void> {
    let lastSeqs: Map<string, number>;
    try {
      // The same batches are sent again, because a commit that got no reply may have happened.
      lastSeqs = await retryWhile(this.#waitOutOutage, () => this.#store(entries));
    } catch (error) {
      return this.#findRefused(entries, error);
    }
    for (const { log, batch } of entries) {
      if (lastSeqs.get(batch.id) === batch.last) {
        log.acknowledge(batch);
        this.publish(batch.id, numbered(batch.id, batch.after, batch.events));
      } else log.close(lastSeqs.has(batch.id) ? "failed" : "revoked");
    }
  }

  /** Halving a statement that Postgres refused finds the batches at fault, and spares the others. */
  async #findRefused(entries: Entry[], error: unknown): Promise<void> {
    const [first] = entries;
    if (first && entries.length === 1) {
      logError("Postgres refused a batch", error, { attemptId: first.batch.id });
      return first.log.close("failed");
    }
    await this.#commit(entries.slice(0, entries.length / 2));
    await this.#commit(entries.slice(entries.length / 2));
  }

  /** Gives the `lastSeq` that Postgres now has for each of these attempts, if this process still holds it. */
  async #store(entries: Entry[]): Promise<Map<string, number>> {
    const batches = entries.map(({ batch }) => batch);
    const applied = await commitBatches(this.processId, batches);
    if (applied.size === batches.length) return new Map(batches.map(({ id, last }) => [id, last]));
    return readHeld(reservedDb(), this.processId, fencesOf(entries.map(({ log }) => log)));
  }

  #waitOutOutage = (error: unknown): boolean => {
    if (!isOutage(error)) return false;
    for (const log of this.logs.values()) if (log.pendingCharacters > maxBuffered) log.stop("storage_error");
    return true;
  };
}

function fencesOf(logs: AttemptLog[]): Fence[] {
  return logs.map(({ fence }) => fence);
}
