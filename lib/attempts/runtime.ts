import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { expireUnsent } from "@/lib/attachments/store";
import { config } from "@/lib/config";
import { once } from "@/lib/config/once";
import { db } from "@/lib/db/client";
import { isOutage, throughOutage } from "@/lib/db/errors";
import { allowPreparedIfDirect } from "@/lib/db/prepared";
import { writesAreFailing } from "@/lib/db/writability";
import { ApiError } from "@/lib/protocol/error";
import { logError } from "@/lib/telemetry/logger";
import { openTools } from "@/lib/tools/registry";
import { endAttempt } from "./end";
import { Hub } from "./hub";
import { Lease } from "./lease";
import type { Job } from "./rounds";
import { Writer } from "./writer";

const pollMs = 50;

/** What one process has one of: the writer, the hub and the lease. */
export class Runtime {
  readonly processId = randomUUID();
  readonly hub = new Hub();
  readonly writer = new Writer(this.processId, (id, events) => this.hub.publish(id, events));
  /** Hears of each attempt that this process has run to the end, once its readers have. Nothing waits for it. */
  onCompleted?: (job: Job) => void;

  #ready = false;
  #work = new Map<Promise<unknown>, string>();
  #stopped = new AbortController();
  #lease = new Lease(
    this.processId,
    () => [...this.#work.values()],
    (fence) => endAttempt(this, fence.id, { kind: "broken", reason: "server_lost" }, { fence }),
  );

  async start(): Promise<void> {
    const { hub, writer } = this;
    await allowPreparedIfDirect(config().settings.DATABASE_URL ?? "");
    await this.#lease.beat();
    openTools();
    let polls = 0;
    void this.#every(pollMs, () => hub.poll(this.processId, writer.logs, ++polls % 5 === 0));
    void this.#every(config().settings.HOLDFAST_LEASE_SECONDS * 200, () =>
      throughOutage(() => this.#lease.beat(), this.#stopped.signal),
    );
    void this.#every(2000, () => hub.dismissDisabledUsers());
    void this.#every(1000, () => {
      for (const reader of hub.readers()) reader.keepAlive();
    });
    void this.#every(3_600_000, expireUnsent);
    this.#ready = true;
  }

  checkReady(): void {
    if (!this.#ready) throw new ApiError(503, "shutting_down", "This server is restarting. Try again shortly.", 1);
  }

  /** A Postgres that answers reads may still take no writes. The heartbeat is one, and is always being tried. */
  async checkHealth(): Promise<void> {
    this.checkReady();
    if (!this.#lease.held || writesAreFailing()) {
      throw new ApiError(503, "database_unavailable", "The database is not taking writes.", 1);
    }
    await db().$queryRaw`SELECT 1`;
  }

  /** Refuses to take on an attempt that this process could not see through. */
  checkRoom(): void {
    this.checkReady();
    if (this.writer.logs.size >= config().settings.HOLDFAST_MAX_LIVE) {
      throw new ApiError(503, "overloaded", "This server is writing too many answers. Try again shortly.", 2);
    }
  }

  /** While `work` lasts the attempt is no stray, and a drain waits for it. */
  track<T>(attemptId: string, work: Promise<T>): Promise<T> {
    this.#work.set(work, attemptId);
    return work.finally(() => this.#work.delete(work));
  }

  /** Lets live answers finish for `graceMs`, ends the rest as `server_shutdown`, and closes every stream. */
  async drain(graceMs: number): Promise<void> {
    this.#ready = false;
    await this.#idle(graceMs);
    for (const log of this.writer.logs.values()) log.halt("server_shutdown");
    // If Postgres is away, the lease runs out and another process ends them.
    await this.#idle(5000);
    this.#stopped.abort();
    for (const reader of this.hub.readers()) reader.close();
    if (this.#work.size === 0)
      await db()
        .lease.deleteMany({ where: { processId: this.processId } })
        .catch(ignoreOutage);
  }

  async #idle(limitMs: number): Promise<void> {
    const deadline = performance.now() + limitMs;
    while (this.#work.size > 0 && performance.now() < deadline) await sleep(20);
  }

  async #every(ms: number, task: () => Promise<void> | void): Promise<void> {
    while (!this.#stopped.signal.aborted) {
      try {
        await task();
      } catch (error) {
        ignoreOutage(error);
      }
      await sleep(ms, undefined, { ref: false });
    }
  }
}

function ignoreOutage(error: unknown): void {
  if (!isOutage(error)) logError("a background task failed", error);
}

export const runtime = once("runtime", () => new Runtime());
