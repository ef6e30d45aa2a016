import { rm } from "node:fs/promises";
import { openPrivatePostgres } from "@/lib/cli/postgres";
import { temporaryFolder } from "./folders";

/** Starts the one Postgres of a test run, in which `createDatabase` works. Returns what removes it. */
export default async function startTestPostgres(): Promise<() => Promise<void>> {
  const dataDir = temporaryFolder();
  const postgres = await openPrivatePostgres({ dataDir, binaries: process.env.HOLDFAST_POSTGRES_BIN, exclusive: true });
  process.env.TEST_POSTGRES_URL = postgres.url;
  // Every temporary folder of the run is made inside this one, and goes with it.
  process.env.TEST_FOLDER = dataDir;
  return async () => {
    await postgres.close();
    await rm(dataDir, { recursive: true, force: true });
  };
}
