import { execFile, execFileSync, spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { promisify } from "node:util";
import { SetupError } from "@/lib/config/setup-error";

/** Who runs Postgres. It refuses root, so root hands it to another account; anyone else runs it as themselves. */
export type Account = { uid: number; gid: number } | undefined;

/** Where root keeps what that account could not reach otherwise, for example from under /root. */
export const REACHABLE_FOLDER = "/var/lib/holdfast";

export function accountFor(cluster: string): Account {
  if (process.getuid?.() !== 0) return undefined;
  if (existsSync(cluster)) {
    const { uid, gid } = statSync(cluster);
    if (uid !== 0) return { uid, gid };
  }
  const name = ["postgres", "nobody"].find((candidate) => spawnSync("id", [candidate]).status === 0);
  if (!name) throw new SetupError('Postgres does not run as root. Add a user named "postgres", or set DATABASE_URL.');
  const id = (flag: string): number => Number(execFileSync("id", [flag, name], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

export function canReach(account: Account, path: string): boolean {
  return !account || spawnSync("test", ["-x", path], { ...account, cwd: "/" }).status === 0;
}

/** Postgres gets none of our environment: it holds keys, and perhaps PG* variables meant for another server. */
export async function runAs(account: Account, program: string, args: string[]): Promise<void> {
  const env = { PATH: process.env.PATH, LC_ALL: "C" } as unknown as NodeJS.ProcessEnv;
  await promisify(execFile)(program, args, { ...account, cwd: "/", env });
}
