import pg from "pg";
import { onTestFinished } from "vitest";
import { query } from "./database";

/** Runs `sql` and keeps its locks until `commit`, so that a test decides how long others' statements take. */
export async function openTransaction(url: string, sql: string): Promise<{ commit: () => Promise<unknown> }> {
  const client = await transaction(url);
  await client.query(sql);
  return { commit: () => client.query("COMMIT") };
}

/** How many connections to this database are held up by a lock. The roll-up comes by a timer, and is not counted. */
export async function waitingForLocks(url: string): Promise<number> {
  const sql = `SELECT FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event_type = 'Lock' AND query NOT LIKE '%roll-up%'`;
  return (await query(url, sql)).length;
}

/** A connection of its own, after BEGIN. */
export async function transaction(url: string) {
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query("BEGIN");
  return client;
}
