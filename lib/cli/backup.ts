import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { config } from "@/lib/config";
import { SetupError } from "@/lib/config/setup-error";
import { writeBackup } from "@/lib/db/backup/write";
import { withDatabase } from "./database";

/** `target` is a file to write, or a folder in which to write one named after the time. */
export async function backup(target: string): Promise<void> {
  const { DATABASE_URL, HOLDFAST_DATA_DIR } = config().settings;
  // cron starts in another folder than the app did. It must not make a new, empty database there and back that up.
  if (!DATABASE_URL && !existsSync(HOLDFAST_DATA_DIR)) {
    throw new SetupError(
      `There is no database in ${resolve(HOLDFAST_DATA_DIR)}, and no DATABASE_URL. Run this in the app's folder, with its settings.`,
    );
  }
  const isFolder = target.endsWith("/") || statSync(target, { throwIfNoEntry: false })?.isDirectory();
  const time = new Date().toISOString().replace(/:|\.\d+/g, "");
  const path = isFolder ? join(target, `holdfast-${time}.zip`) : target;

  const stop = new AbortController();
  for (const name of ["SIGTERM", "SIGINT"]) process.once(name, () => stop.abort());
  await withDatabase((url) => writeBackup(url, path, stop.signal)).catch((error: Error) => {
    throw new SetupError(`No backup was written to ${path}. ${error.message}`);
  });
  console.log(path);
}
