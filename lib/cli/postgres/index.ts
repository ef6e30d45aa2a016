import { setTimeout as sleep } from "node:timers/promises";
import { SetupError } from "@/lib/config/setup-error";
import { type Cluster, openCluster } from "./cluster";
import { type Session, startOrAdopt, stop, urlOf } from "./process";

export type Postgres = { url: string; close(): Promise<void> };

type Options = {
  dataDir: string;
  binaries?: string;
  /** Refuse, rather than share, a server that another process looks after. */
  exclusive: boolean;
};

const KEEPER_LOCK = 72707370;

/** The keeper restarts and stops the server. Its lock lives in its connection, so not even `kill -9` leaves one behind. */
async function becomeKeeper({ client }: Session, waitMs: number): Promise<boolean> {
  try {
    await client.query(`SET lock_timeout = ${waitMs}; SELECT pg_advisory_lock(${KEEPER_LOCK})`);
    return true;
  } catch {
    await client.end();
    return false;
  }
}

/** Starts the server again whenever it dies, on the same port, where the app's pool is waiting for it. */
function keep(cluster: Cluster, first: Session): Postgres["close"] {
  let session = first;
  let closing = false;
  let recovery: Promise<void> | undefined;

  const watch = (): void => {
    session.client.once("end", () => {
      if (!closing) recovery = recover();
    });
  };
  async function recover(): Promise<void> {
    console.error("The private Postgres has stopped. Starting it again.");
    while (!closing) {
      try {
        session = await startOrAdopt(cluster, first.port);
        if (await becomeKeeper(session, 1000)) return watch();
      } catch (error) {
        console.error((error as Error).message);
        await sleep(1000);
      }
    }
  }

  watch();
  return async () => {
    closing = true;
    await recovery;
    await stop(cluster);
    await session.client.end();
  };
}

export async function openPrivatePostgres({ dataDir, binaries, exclusive }: Options): Promise<Postgres> {
  const cluster = await openCluster(dataDir, binaries).catch((error: Error & { stderr?: string }) => {
    if (error instanceof SetupError) throw error;
    const cause = error.stderr?.trim() || error.message;
    throw new SetupError(
      `Cannot use the data folder ${dataDir}: ${cause}\nRepair it, or set HOLDFAST_DATA_DIR to another.`,
    );
  });
  const session = await startOrAdopt(cluster);
  const url = urlOf(cluster, session.port);
  if (await becomeKeeper(session, exclusive ? 1000 : 1)) return { url, close: keep(cluster, session) };
  if (!exclusive) return { url, close: async () => {} };
  throw new SetupError(
    `Another Holdfast is using ${dataDir}. Stop it, or set HOLDFAST_DATA_DIR to another folder. ` +
      "To run several on one database, give them a DATABASE_URL.",
  );
}
