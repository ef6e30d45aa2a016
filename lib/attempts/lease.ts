import { config } from "@/lib/config";
import type { Fence } from "@/lib/log/fence";
import { renewLease } from "./sql/renew-lease";

/** A process is taken for alive while it renews its lease, and for dead once that has run out. */
export class Lease {
  #renewedAt = -Infinity;
  /** When the present unbroken run of heartbeats began. */
  #healthySince = 0;

  constructor(
    private readonly processId: string,
    /** The ids of the attempts that this process is working on. */
    private readonly running: () => string[],
  ) {}

  get held(): boolean {
    return performance.now() - this.#renewedAt < leaseMs();
  }

  /** One heartbeat. Gives the live attempts that nobody is running. */
  async renew(): Promise<Fence[]> {
    const orphans = await renewLease(this.processId, leaseMs() / 1000, this.running()).catch((error) => {
      this.#renewedAt = -Infinity;
      throw error;
    });
    const now = performance.now();
    if (now - this.#renewedAt > leaseMs() / 2) this.#healthySince = now;
    this.#renewedAt = now;

    // After an outage every lease has run out. The others get a whole lease to renew theirs.
    const mayJudgeOthers = now - this.#healthySince >= leaseMs();
    // One of our own may have begun while the statement ran.
    const running = new Set(this.running());
    return orphans.filter(({ id, ownerId }) => (ownerId === this.processId ? !running.has(id) : mayJudgeOthers));
  }
}

export function leaseMs(): number {
  return config().settings.HOLDFAST_LEASE_SECONDS * 1000;
}
