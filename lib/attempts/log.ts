import type { Diagnostics } from "@/lib/protocol/attempt";
import type { Delta, LoggedEvent } from "@/lib/protocol/events";
import type { BreakReason, Ending } from "@/lib/protocol/status";
import type { Source } from "@/lib/providers/types";
import type { Batch } from "./sql/commit-batches";
import type { Fence } from "./sql/fence";

/** Characters that one attempt may hold in memory while Postgres is away. */
const maxBuffered = 1_000_000;

/** The owner's end of one attempt's log: it holds events until the writer has committed them. */
export class AttemptLog {
  /** All that the runner has noted, whether or not it has been committed. */
  readonly diagnostics: Diagnostics = {};
  /** Some of its events will never be stored. */
  lost = false;
  /** Its seq when the hub last looked. */
  checkedSeq = 0;
  /** Of the round that is being read. */
  source: Source | undefined;

  #controller = new AbortController();
  #pending: LoggedEvent[] = [];
  #buffered = 0;
  #batch: Batch | null = null;
  #providerSeq: number | undefined;
  #hadDelta = false;
  #flushed: (() => void)[] = [];

  constructor(
    readonly fence: Fence,
    readonly userId: string,
    /** The last seq that is committed and published. */
    public seq: number,
    private readonly requestCommit: (log: AttemptLog, urgent: boolean) => void,
  ) {}

  /** Aborted when the runner must let go of the provider. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get halted(): Ending | undefined {
    return this.signal.reason;
  }

  halt(reason: BreakReason): void {
    this.#controller.abort({ kind: "broken", reason } satisfies Ending);
  }

  appendDelta({ type, delta }: Delta, providerSeq?: number): void {
    if (this.lost) return;
    const last = this.#pending.at(-1);
    if (last?.type === type) last.delta += delta;
    else this.#pending.push({ type, delta });
    this.#providerSeq = providerSeq;
    this.#buffered += delta.length;
    this.requestCommit(this, !this.#hadDelta);
    this.#hadDelta = true;
  }

  /** The provider's own limit bounds a burst. This one is for an outage, in which every attempt piles up at once. */
  haltIfFull(): void {
    if (this.#buffered > maxBuffered) this.halt("storage_error");
  }

  append(event: LoggedEvent): void {
    if (this.lost) return;
    this.#pending.push(event);
    this.requestCommit(this, false);
  }

  /** A note that nobody waits for is stored with the next commit, and causes none. */
  note(diagnostics: Diagnostics, { show = false } = {}): void {
    Object.assign(this.diagnostics, diagnostics);
    if (this.lost) return;
    this.#pending.push({ type: "attempt.note", diagnostics });
    if (show) this.requestCommit(this, false);
  }

  /** Resolves when everything appended is committed, or lost. */
  flush(): Promise<void> {
    if (!this.#batch && this.#pending.length === 0) return Promise.resolve();
    this.requestCommit(this, true);
    return new Promise((resolve) => this.#flushed.push(resolve));
  }

  /** The batch to commit. It stays the same until it is acknowledged, because a failed commit may have happened. */
  nextBatch(): Batch | null {
    if (this.#batch || this.#pending.length === 0) return this.#batch;
    const events = this.#pending;
    this.#pending = [];
    this.#buffered = 0;
    this.#batch = {
      id: this.fence.id,
      epoch: this.fence.epoch,
      after: this.seq,
      last: this.seq + events.length,
      events,
      hasDelta: events.some((event) => "delta" in event),
      accepted: events.some((event) => event.type !== "attempt.note"),
      providerSeq: this.#providerSeq,
    };
    return this.#batch;
  }

  acknowledge(batch: Batch): void {
    this.seq = batch.last;
    this.#batch = null;
    if (this.#pending.length === 0) this.#settle();
    else this.requestCommit(this, this.#flushed.length > 0);
  }

  /** The fence has lapsed, or Postgres refused a batch: nothing after it may be stored either. */
  abandon(): void {
    this.lost = true;
    this.#pending = [];
    this.#batch = null;
    this.halt("storage_error");
    this.#settle();
  }

  #settle(): void {
    for (const resolve of this.#flushed.splice(0)) resolve();
  }
}
