import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { config } from "@/lib/config";
import { once } from "@/lib/config/once";
import { db } from "@/lib/db/client";
import { writesAreFailing } from "@/lib/db/writability";
import { Writer } from "@/lib/log/writer";
import { ApiError } from "@/lib/protocol/error";
import { ActivityHub } from "@/lib/stream/activity-hub";
import { Hub } from "@/lib/stream/hub";
import { Lease } from "./lease";

/** What one process has one of: the writer, the two hubs and the lease. background.ts starts and stops it. */
export class Runtime {
  readonly processId = randomUUID();
  readonly writer: Writer = new Writer(this.processId, (id, events) => this.hub.publish(id, events));
  readonly hub = new Hub(this.writer.logs);
  readonly activity = new ActivityHub();
  /** The recoveries that this process has begun, and may still be running. */
  readonly recovering = new Set<string>();
  readonly lease = new Lease(this.processId, () => [...this.#work.values()]);

  #accepting = true;
  #work = new Map<Promise<unknown>, string>();

  get hasRoom(): boolean {
    return this.#accepting && this.writer.logs.size < config().settings.HOLDFAST_MAX_LIVE;
  }

  /** Refuses to take on an attempt that this process could not see through. */
  checkRoom(): void {
    this.checkAccepting();
    if (!this.hasRoom) {
      throw new ApiError(503, "overloaded", "This server is writing too many answers. Try again shortly.", 2);
    }
  }

  /** A Postgres that answers reads may still take no writes. The heartbeat is one, and is always being tried. */
  async checkHealth(): Promise<void> {
    this.checkAccepting();
    if (!this.lease.held || writesAreFailing()) {
      throw new ApiError(503, "database_unavailable", "The database is not taking writes.", 1);
    }
    await db().$queryRaw`SELECT 1`;
  }

  /** While `work` lasts, the attempt is not taken for lost, and a drain waits for it. */
  track<T>(attemptId: string, work: Promise<T>): Promise<T> {
    this.#work.set(work, attemptId);
    return work.finally(() => this.#work.delete(work));
  }

  /** Lets live answers finish for `graceMs`, ends the rest as `server_shutdown`, and closes every stream. */
  async drain(graceMs: number): Promise<void> {
    this.#accepting = false;
    // At once, so that browsers are on another replica by the time that it recovers their answers.
    this.activity.closeAll();
    await this.#untilIdle(graceMs);
    for (const log of this.writer.logs.values()) log.stop("server_shutdown");
    // If Postgres is unavailable, the lease runs out and another process ends them.
    await this.#untilIdle(5000);
    for (const { sink } of this.hub.subscriptions) sink.close();
  }

  checkAccepting(): void {
    if (!this.#accepting) throw new ApiError(503, "shutting_down", "This server is restarting. Try again shortly.", 1);
  }

  async #untilIdle(limitMs: number): Promise<void> {
    const deadline = performance.now() + limitMs;
    while (this.#work.size > 0 && performance.now() < deadline) await sleep(20);
  }
}

/** For the launcher and `route()`, which pass it on to everything else. */
export const processRuntime = once("runtime", () => new Runtime());
