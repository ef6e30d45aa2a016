import { type FileHandle, open } from "node:fs/promises";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import type pg from "pg";
import { from as copyFrom } from "pg-copy-streams";
import { SetupError } from "@/lib/config/setup-error";
import { withConnection } from "@/lib/db/connect";
import { CREATE_HISTORY, MIGRATION_LOCK, type Migration, migrate, readMigrations } from "@/lib/db/migrate";
import { type ZipEntry, zipEntries } from "@/lib/zip/read";
import { copyTarget, listTables, plainSettings, quoted, tableNames } from "./catalogue";
import { makeRoom } from "./make-room";
import { type Manifest, manifestFile, manifestSchema, tableFile } from "./manifest";

type Options = {
  migrationsFolder: string;
  overwrite: boolean;
  /** SQL that is committed with the data, so that no process ever sees the data without it. */
  settle: string;
};

type Backup = { manifest: Manifest; read: (name: string) => AsyncIterable<Buffer> };

/** One transaction replaces the database with the backup, as it was then. The newer migrations follow. */
export async function restoreBackup(url: string, path: string, options: Options): Promise<Manifest> {
  const file = await open(path);
  try {
    const backup = await readBackup(file);
    const migrations = migrationsOf(backup.manifest, readMigrations(options.migrationsFolder));
    await withConnection(url, async (client) => {
      await client.query(`BEGIN; ${plainSettings}; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
      await makeRoom(client, options.overwrite);
      await client.query(CREATE_HISTORY);
      for (const { sql } of migrations) await client.query(sql);
      await load(client, backup);
      await client.query(`${options.settle}; ANALYZE ${tableNames(backup.manifest.tables)}`);
      await client.query("COMMIT");
    });
    await migrate(url, options.migrationsFolder);
    return backup.manifest;
  } finally {
    await file.close();
  }
}

/** Reads the whole file once, so that damage is found before the database is touched. */
async function readBackup(file: FileHandle): Promise<Backup> {
  const entries = new Map<string, ZipEntry>();
  const read: Backup["read"] = (name) => {
    const entry = entries.get(name);
    if (!entry) throw new Error(`it has no ${name}`);
    return entry.read();
  };
  try {
    for await (const entry of zipEntries(file)) entries.set(entry.name, entry);
    const manifest = manifestSchema.safeParse(await json(read(manifestFile))).data;
    if (!manifest) throw new Error("its manifest is not one that this version writes");
    for (const { name } of manifest.tables) for await (const _chunk of read(tableFile(name)));
    return { manifest, read };
  } catch (error) {
    throw new SetupError(`This is not a whole Holdfast backup, so nothing was changed: ${(error as Error).message}`);
  }
}

function migrationsOf(manifest: Manifest, ours: Migration[]): Migration[] {
  for (const { name, checksum, finished } of manifest.migrations) {
    if (finished && ours.some((migration) => migration.name === name && migration.checksum === checksum)) continue;
    throw new SetupError(
      `The backup has the migration ${name}, which this Holdfast lacks or has in another form. ` +
        "Restore it with the version that made it, or a newer one.",
    );
  }
  return ours.filter(({ name }) => manifest.migrations.some((applied) => applied.name === name));
}

/** Foreign keys are checked afterwards, so the tables may come in any order. Triggers have already had their effect. */
async function load(client: pg.Client, { manifest, read }: Backup): Promise<void> {
  const tables = await listTables(client);
  const stray = manifest.tables.find(({ name }) => !tables.some((table) => table.name === name));
  if (stray)
    throw new SetupError(`The backup has a table that no migration makes: ${stray.name}. Nothing was changed.`);
  const { rows: keys } = await client.query<{ drop: string; add: string }>(`
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
      format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
    FROM pg_constraint WHERE contype = 'f' AND connamespace = to_regnamespace(quote_ident(current_schema()))`);

  for (const { drop } of keys) await client.query(drop);
  // Rows that a migration has just inserted are in the backup too.
  await client.query(`TRUNCATE ${tableNames(tables)}`);
  for (const table of manifest.tables) {
    await client.query(`ALTER TABLE ${quoted(table.name)} DISABLE TRIGGER USER`);
    await pipeline(read(tableFile(table.name)), client.query(copyFrom(`COPY ${copyTarget(table)} FROM STDIN`)));
    await client.query(`ALTER TABLE ${quoted(table.name)} ENABLE TRIGGER USER`);
  }
  for (const { add } of keys) await client.query(add);
  for (const { name, value } of manifest.sequences) await client.query("SELECT setval($1, $2)", [quoted(name), value]);
}
