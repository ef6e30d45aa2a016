import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { SetupError } from "@/lib/config/setup-error";
import { runAs } from "./account";
import { type Cluster, USER } from "./cluster";

export type Session = { client: pg.Client; port: number };

const TIMEOUT_MS = 60_000;
const MAX_STARTS = 5;

const readOrEmpty = (path: string): Promise<string> => readFile(path, "utf8").catch(() => "");

export function urlOf({ password }: Cluster, port: number): string {
  return `postgresql://${USER}:${password}@127.0.0.1:${port}/postgres?sslmode=disable`;
}

function control({ account, binaries, folder }: Cluster, ...args: string[]): Promise<void> {
  return runAs(account, join(binaries, "pg_ctl"), [...args, "--wait", "--timeout=600", "-D", folder]);
}

async function logIn(cluster: Cluster, port: number): Promise<Session | undefined> {
  const client = new pg.Client({ connectionString: urlOf(cluster, port), connectionTimeoutMillis: 3000 });
  // A lost connection is noticed by its `end`.
  client.on("error", () => {});
  return client.connect().then(
    () => ({ client, port }),
    () => client.end().then(() => undefined),
  );
}

/** That a pid exists proves nothing: it may be a zombie, or belong to another program since the last boot. */
async function isServing({ folder }: Cluster, pid: string): Promise<boolean> {
  const command =
    process.platform === "linux"
      ? await readOrEmpty(`/proc/${pid}/cmdline`)
      : spawnSync("ps", ["-o", "command=", "-p", pid], { encoding: "utf8" }).stdout;
  return command.includes("postgres") && command.includes(folder);
}

/** Logs in to the cluster's server: the one that is running already, or else a new one. */
export async function startOrAdopt(cluster: Cluster, fixedPort?: number): Promise<Session> {
  const pidFile = join(cluster.folder, "postmaster.pid");
  const logFile = join(cluster.folder, "postgres.log");
  const deadline = Date.now() + TIMEOUT_MS;
  for (let starts = 0; ; ) {
    const lock = await readOrEmpty(pidFile);
    const [pid, , , port] = lock.split("\n");
    const session = port ? await logIn(cluster, Number(port)) : undefined;
    if (session) return session;
    const serving = pid && (await isServing(cluster, pid));
    if (serving ? Date.now() > deadline : starts++ === MAX_STARTS) break;
    if (serving) {
      // It is recovering or shutting down.
      await sleep(100);
      continue;
    }
    // Safe even while children of a killed server linger: Postgres also checks for their shared memory.
    if (lock === (await readOrEmpty(pidFile))) await rm(pidFile, { force: true });
    // Below the range that outgoing connections use, so that it is still free for a restart. If it is busy now, the
    // next try takes another.
    const newPort = fixedPort ?? randomInt(20_000, 32_000);
    await control(cluster, "start", "-l", logFile, "-o", `-p ${newPort}`).catch(() => sleep(300));
  }
  const lastLines = (await readOrEmpty(logFile)).trim().split("\n").slice(-4).join("\n");
  throw new SetupError(`The private Postgres does not start or answer. Its log, ${logFile}, ends:\n${lastLines}`);
}

export async function stop(cluster: Cluster): Promise<void> {
  const [pid] = (await readOrEmpty(join(cluster.folder, "postmaster.pid"))).split("\n");
  if (pid && (await isServing(cluster, pid))) await control(cluster, "stop", "--mode=fast");
}
