import { setTimeout as sleep } from "node:timers/promises";
import { startDatabaseProxy } from "@/lib/testing/database-proxy";
import { type App, startApp } from "../support/app";
import type { OwnPostgres } from "./postgres";
import type { Random } from "./random";
import type { Fault } from "./records";

type Proxy = Awaited<ReturnType<typeof startDatabaseProxy>>;

export type Memory = { heapMb: number; rssMb: number };

/** Replica 0 lives through the whole run, so that its memory means something. */
const VICTIMS = [1, 2];
/** With the default lease of 5 s, some freezes end before the reaper comes and some after. */
const FREEZE_MS = [1000, 9000] as const;

/** Three replicas on one Postgres, and the ways to hurt them. */
export class Cluster {
  #recovering = new Map<number, Promise<number>>(VICTIMS.map((replica) => [replica, Promise.resolve(replica)]));
  #starting = new Set<number>();
  #databaseBack: Promise<unknown> = Promise.resolve();
  #samples = 0;

  private constructor(
    readonly apps: [App, App, App],
    private readonly postgres: OwnPostgres,
    private readonly proxies: Map<number, Proxy>,
    private readonly faults: Fault[],
  ) {}

  static async start(postgres: OwnPostgres, yaml: object, faults: Fault[]): Promise<Cluster> {
    const env = { DATABASE_URL: postgres.url, HOLDFAST_LOG_LEVEL: "warn", HOLDFAST_MAX_LIVE_PER_USER: "1000" };
    const NODE_OPTIONS = `--expose-gc --import=${new URL("memory-probe.mjs", import.meta.url)}`;
    const start = (more = {}): Promise<App> => startApp({ env: { ...env, ...more }, yaml });
    const proxies = new Map<number, Proxy>();
    for (const replica of VICTIMS) proxies.set(replica, await startDatabaseProxy(postgres.url));
    const victims = [...proxies].map(([replica, { url }]) => start({ DATABASE_URL: url, REPLICA: String(replica) }));
    const apps = await Promise.all([start({ NODE_OPTIONS, REPLICA: "0" }), ...victims]);
    return new Cluster(apps as [App, App, App], postgres, proxies, faults);
  }

  /**
   * As a load balancer would, this leaves out a replica that is starting and cannot tell that one is frozen.
   * Replica 0 gets a double share, so that a leak in it has room to show.
   */
  route(random: Random): { replica: number; url: string } {
    const replica = random.pick([0, 0, ...VICTIMS].filter((candidate) => !this.#starting.has(candidate)));
    return { replica, url: this.#app(replica).url };
  }

  /** The replica that has been well for longest, as soon as there is one. */
  async nextVictim(): Promise<number> {
    await this.#databaseBack;
    return Promise.race(this.#recovering.values());
  }

  /** Returns once the fault has struck. The recovery goes on beside the clients. */
  strike(kind: Fault["kind"], replica: number, random: Random): void {
    const fault = { kind, replica: kind === "restart" ? null : replica, from: Date.now(), to: Infinity };
    this.faults.push(fault);
    const recovered = this[kind](replica, random).then(() => {
      fault.to = Date.now();
      return replica;
    });
    if (kind === "restart") this.#databaseBack = recovered;
    else {
      this.#recovering.delete(replica);
      this.#recovering.set(replica, recovered);
    }
  }

  async recovered(): Promise<void> {
    await Promise.all([this.#databaseBack, ...this.#recovering.values()]);
  }

  async memory(): Promise<Memory> {
    const { child, printed } = this.apps[0].process;
    child.kill("SIGUSR2");
    const [, heap, rss] = await printed(new RegExp(`memory ${++this.#samples}: (\\d+) (\\d+);`));
    return { heapMb: Number(heap) / 2 ** 20, rssMb: Number(rss) / 2 ** 20 };
  }

  private async kill(replica: number): Promise<void> {
    const app = this.#app(replica);
    this.#starting.add(replica);
    await app.kill();
    await this.#supervise(app);
    this.#starting.delete(replica);
  }

  /** A start that meets an outage exits, and a supervisor tries again. Any other failure ends the run. */
  async #supervise(app: App): Promise<void> {
    const began = Date.now();
    try {
      await app.start();
    } catch (error) {
      if (!this.faults.some(({ kind, to }) => kind === "restart" && to >= began)) throw error;
      await this.#databaseBack;
      await this.#supervise(app);
    }
  }

  private async freeze(replica: number, random: Random): Promise<void> {
    const { child } = this.#app(replica).process;
    child.kill("SIGSTOP");
    await sleep(random.between(...FREEZE_MS));
    child.kill("SIGCONT");
    // Until its next heartbeat, it may still be taken for dead.
    await sleep(1000);
  }

  private async hang(replica: number): Promise<void> {
    this.proxies.get(replica)?.hangAll();
    // A whole lease, so that a replica which fails to recover is found out before its next fault excuses it.
    await sleep(6000);
  }

  private async restart(_replica: number, random: Random): Promise<void> {
    await (random.chance(50) ? this.postgres.kill() : this.postgres.stop());
    await sleep(random.between(0, 1500));
    await this.postgres.start();
  }

  #app(replica: number): App {
    return this.apps[replica] as App;
  }
}
