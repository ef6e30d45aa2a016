import { resolve } from "node:path";
import { config } from "@/lib/config";
import { openPrivatePostgres, type Postgres } from "./postgres";

/** Opens the database that the settings choose, and leaves its address in `config().settings.DATABASE_URL`. */
export async function openDatabase(options: { exclusive: boolean }): Promise<Postgres> {
  const { settings } = config();
  if (settings.DATABASE_URL) return { url: settings.DATABASE_URL, close: async () => {} };
  const postgres = await openPrivatePostgres({
    ...options,
    dataDir: resolve(settings.HOLDFAST_DATA_DIR),
    binaries: settings.HOLDFAST_POSTGRES_BIN,
  });
  settings.DATABASE_URL = postgres.url;
  return postgres;
}

/** For commands. A running app's private Postgres is shared; otherwise it is started, and stopped afterwards. */
export async function withDatabase<T>(work: (url: string) => Promise<T>): Promise<T> {
  const database = await openDatabase({ exclusive: false });
  try {
    return await work(database.url);
  } finally {
    await database.close();
  }
}
