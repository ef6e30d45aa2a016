import type { Diagnostics } from "@/lib/protocol/attempt";
import type { Delta, LoggedEvent } from "@/lib/protocol/events";
import type { BreakReason } from "@/lib/protocol/status";
import type { Batch } from "./commit-batches";
import type { Fence } from "./fence";
import type { FlushScheduler } from "./flush-scheduler";

type State =
  | { name: "open" }
  /** The runner must stop, for this reason. What it has appended is still saved. */
  | { name: "stopping"; reason: BreakReason }
  /** Postgres refused a batch, so nothing after it may be saved either. */
  | { name: "failed" }
  /** The fence has lapsed: the attempt has ended or was deleted. */
  | { name: "revoked" };

/** The owner's end of one attempt's log. It holds events until the writer has committed them. */
export class AttemptLog {
  state: State = { name: "open" };
  /** All that the runner has noted, whether or not it has been committed. */
  readonly diagnostics: Diagnostics = {};
  /** Of text that is in no batch yet. */
  pendingCharacters = 0;

  #controller = new AbortController();
  #pending: LoggedEvent[] = [];
  #flushWanted = false;
  #batch?: Batch;
  #providerSeq?: number;
  #hadDelta = false;

  constructor(
    readonly fence: Fence,
    readonly userId: string,
    /** The last seq that is committed and published. */
    public seq: number,
    private readonly scheduler: FlushScheduler,
  ) {}

  /** Aborted once the log is no longer open. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get #saving(): boolean {
    return this.state.name === "open" || this.state.name === "stopping";
  }

  append(event: LoggedEvent): void {
    if (!this.#saving) return;
    this.#pending.push(event);
    this.#flushWanted = true;
    void this.scheduler.soon();
  }

  /** Neighbouring deltas merge into one event. The first is flushed at once, since the person is waiting for it. */
  appendDelta({ type, delta }: Delta, providerSeq?: number): void {
    const last = this.#pending.at(-1);
    if (last?.type === type) last.delta += delta;
    else this.append({ type, delta });
    this.#providerSeq = providerSeq;
    this.pendingCharacters += delta.length;
    if (!this.#hadDelta) void this.scheduler.now();
    this.#hadDelta = true;
  }

  /** Diagnostics are saved with the next event. Pass `show` to have them flushed by themselves. */
  note(diagnostics: Diagnostics, { show = false } = {}): void {
    Object.assign(this.diagnostics, diagnostics);
    if (show) this.append({ type: "attempt.note", diagnostics });
    else if (this.#saving) this.#pending.push({ type: "attempt.note", diagnostics });
  }

  /** Resolves when everything appended is committed, or never will be. */
  async flush(): Promise<void> {
    while (this.#batch || this.#pending.length > 0) {
      this.#flushWanted = true;
      await this.scheduler.now();
    }
  }

  /** Backpressure for the provider: after the first delta, reading before the next flush would show nothing sooner. */
  ready(): Promise<void> | undefined {
    return this.#hadDelta ? this.scheduler.soon() : undefined;
  }

  /** Numbers the pending events, for the writer. */
  takeBatch(): Batch | undefined {
    if (!this.#flushWanted || this.#pending.length === 0) return undefined;
    const events = this.#pending.splice(0);
    this.#flushWanted = false;
    this.pendingCharacters = 0;
    this.#batch = {
      id: this.fence.id,
      epoch: this.fence.epoch,
      after: this.seq,
      last: this.seq + events.length,
      events,
      hasDelta: events.some((event) => "delta" in event),
      accepted: events.some((event) => "delta" in event || "call" in event),
      providerSeq: this.#providerSeq,
    };
    return this.#batch;
  }

  acknowledge(batch: Batch): void {
    this.seq = batch.last;
    this.#batch = undefined;
  }

  stop(reason: BreakReason): void {
    if (this.state.name === "open") this.state = { name: "stopping", reason };
    this.#controller.abort();
  }

  /** Drops what is not yet saved. */
  close(name: "failed" | "revoked"): void {
    this.state = { name };
    this.#pending = [];
    this.#batch = undefined;
    this.#controller.abort();
  }
}
