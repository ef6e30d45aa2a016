import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import pg from "pg";
import { to as copyTo } from "pg-copy-streams";
import { SetupError } from "@/lib/config/setup-error";
import { withConnection } from "@/lib/db/connect";
import { READ_HISTORY } from "@/lib/db/migrate";
import { transientOrigins } from "@/lib/features";
import { type NewEntry, writeZip } from "@/lib/zip/write";
import { copyTarget, listTables, plainSettings, quoted, type Table, tableNames } from "./catalogue";
import { type Manifest, manifestFile, tableFile } from "./manifest";

/** `path` is only ever a whole backup: the one before, until this one is on the disk. */
export async function writeBackup(url: string, path: string, signal?: AbortSignal): Promise<void> {
  const partial = `${path}.${randomUUID().slice(0, 8)}.partial`;
  try {
    await withConnection(url, async (client) => {
      const manifest = await beginSnapshot(client);
      const file = createWriteStream(partial, { flags: "wx", mode: 0o600 });
      await pipeline(writeZip(entries(client, manifest)), file, { signal });
    });
    await flush(partial);
    await rename(partial, path);
    await flush(dirname(path));
  } finally {
    await rm(partial, { force: true });
  }
}

/** Every table is read as of one moment, and no writer waits for it. */
async function beginSnapshot(client: pg.Client): Promise<Manifest> {
  const known = await listTables(client);
  if (!known.some(({ name }) => name === "_prisma_migrations")) {
    throw new SetupError("This database holds no Holdfast. Run the command with the same settings as the app.");
  }
  // The lock comes before the snapshot, in which a table that a migration rewrote meanwhile would look empty.
  await client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${plainSettings};
    LOCK TABLE ${tableNames(known)} IN ACCESS SHARE MODE`);
  const migrations = await client.query(READ_HISTORY);
  const sequences = await client.query(`SELECT sequencename AS name, last_value::text AS value
    FROM pg_sequences WHERE schemaname = current_schema() AND last_value IS NOT NULL`);
  return {
    format: "holdfast.backup",
    version: 1,
    createdAt: new Date().toISOString(),
    migrations: migrations.rows,
    tables: await listTables(client),
    sequences: sequences.rows,
  };
}

async function* entries(client: pg.Client, manifest: Manifest): AsyncGenerator<NewEntry> {
  yield { name: manifestFile, content: [JSON.stringify(manifest, null, 2)] };
  // The database may be older than this program, which is when a backup matters most.
  const hasOrigins = manifest.tables.some(({ name, columns }) => name === "Conversation" && columns.includes("origin"));
  for (const table of manifest.tables) {
    const rows = client.query(copyTo(`COPY ${hasOrigins ? `(${rowsToKeep(table)})` : copyTarget(table)} TO STDOUT`));
    // Its reader hears of an error too. This is for the one that comes when the disk has failed and the reader is gone.
    rows.on("error", () => {});
    yield { name: tableFile(table.name), content: rows };
  }
  // A COPY's stream ends before Postgres has said how it went. This fails if any of them did.
  await client.query("SELECT 1");
}

/** A query for all of a table but what belongs to a transient conversation. */
function rowsToKeep({ name, columns }: Table): string {
  const transient = `c.origin = ANY(ARRAY[${transientOrigins().map(pg.escapeLiteral)}]::text[])`;
  const all = `SELECT ${columns.map(quoted)} FROM ONLY ${quoted(name)} t`;
  const unless = (link: string): string =>
    `${all} WHERE NOT EXISTS (SELECT FROM "Conversation" c ${link} AND ${transient})`;
  if (name === "Conversation") return unless("WHERE c.id = t.id");
  if (columns.includes("conversationId")) return unless(`WHERE c.id = t."conversationId"`);
  if (columns.includes("attemptId"))
    return unless(`JOIN "Attempt" a ON a."conversationId" = c.id WHERE a.id = t."attemptId"`);
  return all;
}

async function flush(path: string): Promise<void> {
  const handle = await open(path, "r");
  await handle.sync().finally(() => handle.close());
}
