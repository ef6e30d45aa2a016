import { hash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type pg from "pg";
import { SetupError } from "@/lib/config/setup-error";
import { withConnection } from "./connect";

export type Migration = { name: string; sql: string; checksum: string };
type Applied = { name: string; checksum: string; finished: boolean };

// The lock and the table are Prisma's own, so `prisma migrate` can be used on the same database.
export const MIGRATION_LOCK = 72707369;
export const CREATE_HISTORY = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY,
  checksum varchar(64) NOT NULL,
  finished_at timestamptz,
  migration_name varchar(255) NOT NULL,
  logs text,
  rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0
)`;
export const READ_HISTORY = `SELECT migration_name AS name, checksum, finished_at IS NOT NULL AS finished
  FROM _prisma_migrations WHERE rolled_back_at IS NULL`;
const RECORD = `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
  VALUES ($1, $2, $3, clock_timestamp(), 1)`;

export function readMigrations(folder: string): Migration[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort()
    .map((name) => {
      const sql = readFileSync(join(folder, name, "migration.sql"), "utf8");
      return { name, sql, checksum: hash("sha256", sql) };
    });
}

function refuseForeignHistory(history: Applied[], migrations: Migration[]): void {
  for (const { name, checksum, finished } of history) {
    const ours = migrations.find((migration) => migration.name === name);
    if (!ours) {
      throw new SetupError(
        `The database has the migration ${name}, so it belongs to a newer Holdfast or to another application. ` +
          "Upgrade Holdfast, or use another database.",
      );
    }
    if (!finished) {
      throw new SetupError(`The migration ${name} was left half done. Settle it with \`prisma migrate resolve\`.`);
    }
    if (ours.checksum !== checksum) {
      throw new SetupError(
        `The migration ${name} was edited after it was applied. Restore the file, and put the change in a new migration.`,
      );
    }
  }
}

async function applyPending(client: pg.Client, migrations: Migration[]): Promise<void> {
  let step = "its table of migrations";
  try {
    for (;;) {
      // The lock is the transaction's, not the session's, so that it holds behind PgBouncer. The history is read
      // after it: another replica may have just migrated.
      await client.query("BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL statement_timeout = 0");
      await client.query(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
      await client.query(CREATE_HISTORY);
      const { rows: history } = await client.query<Applied>(READ_HISTORY);
      refuseForeignHistory(history, migrations);
      const next = migrations.find(({ name }) => !history.some((applied) => applied.name === name));
      if (next) {
        step = `the migration ${next.name}`;
        await client.query(next.sql);
        await client.query(RECORD, [randomUUID(), next.checksum, next.name]);
      }
      await client.query("COMMIT");
      if (!next) return;
    }
  } catch (error) {
    if (error instanceof SetupError) throw error;
    throw new SetupError(
      `The database refused ${step}, which was rolled back: ${(error as Error).message}. ` +
        "Holdfast needs a database of its own, owned by the user in DATABASE_URL.",
    );
  }
}

/** Applies what is missing from `folder`, a transaction each. Any number of processes may do so at once. */
export function migrate(url: string, folder: string): Promise<void> {
  return withConnection(url, (client) => applyPending(client, readMigrations(folder)));
}
