import pLimit from "p-limit";
import { config } from "@/lib/config";
import { logError } from "@/lib/telemetry/logger";
import type { Fence } from "./sql/fence";
import { renewLease } from "./sql/renew-lease";

/** Keeps this process's lease, and ends the attempts that have lost their runner. */
export class Lease {
  #healthySince = 0;
  #lastBeatAt = Number.NEGATIVE_INFINITY;
  #reaping = false;

  constructor(
    private readonly processId: string,
    private readonly running: () => string[],
    private readonly reap: (fence: Fence) => Promise<unknown>,
  ) {}

  /** False once the lease may have run out. */
  get held(): boolean {
    return performance.now() - this.#lastBeatAt < config().settings.HOLDFAST_LEASE_SECONDS * 1000;
  }

  async beat(): Promise<void> {
    const seconds = config().settings.HOLDFAST_LEASE_SECONDS;
    const strays = await renewLease(this.processId, seconds, this.running()).catch((error) => {
      this.#lastBeatAt = Number.NEGATIVE_INFINITY;
      throw error;
    });
    const now = performance.now();
    if (now - this.#lastBeatAt > (seconds * 1000) / 2) this.#healthySince = now;
    this.#lastBeatAt = now;

    // After an outage every lease has run out. The others get a whole lease to renew theirs.
    const mayJudgeOthers = now - this.#healthySince >= seconds * 1000;
    const running = new Set(this.running());
    const lost = strays.filter(({ id, ownerId }) => (ownerId === this.processId ? !running.has(id) : mayJudgeOthers));
    // Not awaited: a thousand endings must not delay the next beat.
    if (lost.length > 0 && !this.#reaping) void this.#reapAll(lost);
  }

  async #reapAll(lost: Fence[]): Promise<void> {
    this.#reaping = true;
    await pLimit(3).map(lost, (fence) =>
      this.reap(fence).catch((error) => logError("could not end a lost attempt", error, { attemptId: fence.id })),
    );
    this.#reaping = false;
  }
}
