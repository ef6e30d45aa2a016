import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { migrationsFolder } from "@/lib/cli/paths";
import { migrate } from "@/lib/db/migrate";
import { createDatabase, query } from "@/lib/testing/database";
import { temporaryFolder } from "@/lib/testing/folders";
import { restoreBackup } from "./restore";
import { writeBackup } from "./write";

function withMigration(base, name, sql) {
  const folder = temporaryFolder();
  cpSync(base, folder, { recursive: true });
  mkdirSync(join(folder, name));
  writeFileSync(join(folder, name, "migration.sql"), sql);
  return folder;
}

// A fork's tables, with all that makes loading hard: a cycle, a counter, a computed column, a trigger and a seed.
const fork = withMigration(
  migrationsFolder,
  "90000000000000_fork",
  `CREATE TABLE "A note" (id serial PRIMARY KEY, body text, bytes bytea, at timestamp, tag int,
     size int GENERATED ALWAYS AS (length(body)) STORED);
   CREATE TABLE tag (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, note int REFERENCES "A note");
   ALTER TABLE "A note" ADD FOREIGN KEY (tag) REFERENCES tag;
   CREATE COLLATION plain FROM "C"; CREATE VIEW constant AS SELECT 1; CREATE TYPE pair AS (a int, b int);
   CREATE FUNCTION tag_it() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO tag (note) VALUES (NEW.id); RETURN NEW; END';
   CREATE TRIGGER tag_it AFTER INSERT ON "A note" FOR EACH ROW EXECUTE FUNCTION tag_it();
   INSERT INTO "A note" (body) VALUES ('seed')`,
);
const source = await createDatabase();
await migrate(source, fork);
await query(source, `ALTER DATABASE ${new URL(source).pathname.slice(1)} SET DateStyle = 'SQL, DMY'`);
await query(source, `INSERT INTO "A note" (body, bytes, at, tag) VALUES ($1, '\\x00ff0a', '2020-03-04', 1)`, [
  "\t\r\n\\.\n\\N 😀",
]);
const folder = temporaryFolder();
const file = join(folder, "backup.zip");
await writeBackup(source, file);

const restore = (url, more = {}, path = file) =>
  restoreBackup(url, path, { migrationsFolder: fork, overwrite: false, settle: "", ...more });
const content = (url) =>
  query(
    url,
    `SELECT to_json(n) AS row FROM (SELECT * FROM "A note" ORDER BY id) n UNION ALL SELECT to_json(tag) FROM tag`,
  );

test("tables that the backup has never heard of come back exactly, and go on working", async () => {
  const target = await createDatabase();
  await restore(target);
  expect(await content(target)).toEqual(await content(source));
  await query(target, `INSERT INTO "A note" (body) VALUES ('next')`);
  expect(await query(target, "SELECT * FROM tag WHERE id > 2")).toEqual([{ id: 3, note: 3 }]);
  await expect(query(target, "INSERT INTO tag (note) VALUES (99)")).rejects.toThrow("foreign key");

  const before = await content(target);
  await expect(restore(target)).rejects.toThrow("--overwrite");
  const whole = readFileSync(file);
  const flipped = Buffer.from(whole);
  flipped[whole.indexOf("tables/A note.tsv") + 30] ^= 1;
  for (const bytes of [whole.subarray(0, -1), whole.subarray(0, whole.length / 2), flipped, Buffer.alloc(0)]) {
    const damaged = join(temporaryFolder(), "damaged.zip");
    writeFileSync(damaged, bytes);
    await expect(restore(target, { overwrite: true }, damaged)).rejects.toThrow("not a whole Holdfast backup");
  }
  await expect(restore(target, { overwrite: true, settle: "SELECT 1 / 0" })).rejects.toThrow("division by zero");
  await expect(restore(target, { overwrite: true, migrationsFolder })).rejects.toThrow("90000000000000_fork");
  expect(await content(target)).toEqual(before);

  await restore(target, { overwrite: true });
  expect(await content(target)).toEqual(await content(source));
});

test("an older backup goes through the migrations that followed it", async () => {
  const newer = withMigration(
    fork,
    "90000000000001_later",
    `ALTER TABLE "A note" RENAME body TO words; UPDATE "A note" SET words = upper(words)`,
  );
  const target = await createDatabase();
  await migrate(target, newer);
  await restore(target, { migrationsFolder: newer, overwrite: true });
  expect(await query(target, `SELECT words FROM "A note" WHERE id = 1`)).toEqual([{ words: "SEED" }]);
});

test("another application's database is never overwritten, and a failed backup leaves the last good one", async () => {
  const foreign = await createDatabase();
  await query(foreign, "CREATE TABLE payroll ()");
  await expect(restore(foreign, { overwrite: true })).rejects.toThrow("another application");

  const good = readFileSync(file);
  await expect(writeBackup(foreign, file)).rejects.toThrow("holds no Holdfast");
  await expect(writeBackup(source, join(folder, "missing/backup.zip"))).rejects.toThrow("ENOENT");
  await expect(writeBackup(source, file, AbortSignal.abort())).rejects.toThrow("aborted");
  expect([readdirSync(folder), readFileSync(file), statSync(file).mode & 0o777]).toEqual([["backup.zip"], good, 0o600]);
});
