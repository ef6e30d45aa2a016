import { randomBytes } from "node:crypto";
import pg, { type QueryResultRow } from "pg";
import { migrationsFolder } from "@/lib/cli/paths";
import { config } from "@/lib/config";
import { migrate } from "@/lib/db/migrate";

const MIGRATED = "migrated";

export async function query<Row extends QueryResultRow>(url: string, sql: string, values?: unknown[]): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query<Row>(sql, values)).rows;
  } finally {
    await client.end();
  }
}

/** A new, empty database in the run's Postgres. */
export async function createDatabase(options = ""): Promise<string> {
  const server = process.env.TEST_POSTGRES_URL;
  if (!server) throw new Error("There is no test Postgres. Use `npm test`, or call startTestPostgres() first.");
  const url = new URL(server);
  const name = `test_${randomBytes(6).toString("hex")}`;
  await query(server, `CREATE DATABASE ${name} ${options}`);
  url.pathname = name;
  return url.href;
}

/** Migrates once for the whole run. `setUpDatabase` copies the result. */
export async function createTemplate(server: string): Promise<void> {
  await query(server, `CREATE DATABASE ${MIGRATED}`);
  await migrate(Object.assign(new URL(server), { pathname: MIGRATED }).href, migrationsFolder);
}

/** Gives a test file a migrated database of its own, behind `db()`. Await it at the top of the file. */
export async function setUpDatabase(): Promise<string> {
  const url = await createDatabase(`TEMPLATE ${MIGRATED}`);
  config().settings.DATABASE_URL = url;
  return url;
}
