import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openCluster } from "@/lib/cli/postgres/cluster";
import { startOrAdopt, stop, urlOf } from "@/lib/cli/postgres/process";
import { temporaryFolder } from "@/lib/testing/folders";

export type OwnPostgres = {
  url: string;
  start(): Promise<unknown>;
  stop(): Promise<void>;
  kill(): Promise<void>;
  /** From its next start until `pg_promote()`, it is a read-only standby. */
  demote(): void;
};

/** A Postgres that nothing else uses and nothing restarts, so that it stays away for as long as the caller wants. */
export async function startOwnPostgres(): Promise<OwnPostgres> {
  const cluster = await openCluster(temporaryFolder(), process.env.HOLDFAST_POSTGRES_BIN);
  const start = async (port?: number): Promise<number> => {
    const session = await startOrAdopt(cluster, port);
    await session.client.end();
    return session.port;
  };
  const port = await start();
  return {
    url: urlOf(cluster, port),
    // After a kill, Postgres refuses to start until the last of the old backends has noticed and gone.
    start: () => start(port).catch(() => start(port)),
    demote: () => writeFileSync(join(cluster.folder, "standby.signal"), "", { mode: 0o666 }),
    stop: () => stop(cluster),
    async kill() {
      process.kill(Number.parseInt(readFileSync(join(cluster.folder, "postmaster.pid"), "utf8"), 10), "SIGKILL");
    },
  };
}
