import { randomBytes } from "node:crypto";
import { existsSync, lstatSync } from "node:fs";
import {
  appendFile,
  chmod,
  chown,
  mkdir,
  mkdtemp,
  readFile,
  realpath,
  rename,
  rm,
  symlink,
  writeFile,
} from "node:fs/promises";
import { join } from "node:path";
import { SetupError } from "@/lib/config/setup-error";
import { type Account, accountFor, canReach, REACHABLE_FOLDER, runAs } from "./account";
import { findBinaries } from "./binaries";

/** A Postgres data directory, with all that it takes to run it and log in. */
export type Cluster = { folder: string; binaries: string; account: Account; password: string };

export const USER = "holdfast";
const PASSWORD_FILE = "holdfast-password";

const SETTINGS = `
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
# A failed statement, and the row that an error quotes, may hold what a person wrote.
log_min_error_statement = panic
log_error_verbosity = terse
log_checkpoints = off
`;

async function initialise(scratch: string, binaries: string, account: Account): Promise<string> {
  const folder = join(scratch, "data");
  const passwordFile = join(scratch, PASSWORD_FILE);
  await writeFile(passwordFile, randomBytes(24).toString("hex"), { mode: 0o600 });
  if (account) for (const path of [scratch, passwordFile]) await chown(path, account.uid, account.gid);
  // The plain C locale would not fold the case of letters outside ASCII, which search needs.
  const locale = process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8";
  const login = [`--username=${USER}`, `--pwfile=${passwordFile}`, "--auth=scram-sha-256"];
  await runAs(account, join(binaries, "initdb"), [...login, "--encoding=UTF8", `--locale=${locale}`, folder]);
  await appendFile(join(folder, "postgresql.conf"), SETTINGS);
  await rename(passwordFile, join(folder, PASSWORD_FILE));
  return folder;
}

/** Made aside and put in place in one step: a start that is cut short, or loses a race, leaves no half of a cluster. */
async function create(dataDir: string, place: string, binaries: string, account: Account): Promise<void> {
  const reachable = canReach(account, dataDir);
  if (!reachable) {
    await mkdir(REACHABLE_FOLDER, { recursive: true });
    await chmod(REACHABLE_FOLDER, 0o755);
  }
  const scratch = await mkdtemp(reachable ? join(dataDir, "new-") : join(REACHABLE_FOLDER, "postgres-"));
  let linked = false;
  try {
    const folder = await initialise(scratch, binaries, account);
    await (reachable ? rename(folder, place) : symlink(folder, place));
    linked = !reachable;
    console.error(`Created a private Postgres in ${linked ? `${folder}, as only root can enter ${dataDir}` : place}.`);
  } catch (error) {
    if (!existsSync(join(place, "PG_VERSION"))) throw error;
  } finally {
    if (!linked) await rm(scratch, { recursive: true, force: true });
  }
}

export async function openCluster(dataDir: string, binariesSetting?: string): Promise<Cluster> {
  const place = join(dataDir, "postgres");
  const account = accountFor(place);
  if (await mkdir(dataDir, { recursive: true })) await chmod(dataDir, 0o711);
  // Not `existsSync`: a link whose target is missing must be reported, never started afresh over.
  if (!lstatSync(place, { throwIfNoEntry: false })) {
    await create(dataDir, place, await findBinaries(account, binariesSetting), account);
  }
  const folder = await realpath(place);
  const major = Number(await readFile(join(folder, "PG_VERSION"), "utf8"));
  const binaries = await findBinaries(account, binariesSetting, major);
  if (account && !canReach(account, folder)) {
    throw new SetupError(
      `Postgres runs as user ${account.uid}, who cannot enter ${folder}. Give that folder to the user ` +
        `(chown -R ${account.uid}) and keep it outside folders that only root can enter.`,
    );
  }
  return { folder, binaries, account, password: await readFile(join(folder, PASSWORD_FILE), "utf8") };
}
