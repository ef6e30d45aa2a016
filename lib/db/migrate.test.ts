import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createDatabase, query } from "@/lib/testing/database";
import { temporaryFolder } from "@/lib/testing/folders";
import { migrate } from "./migrate";

function folderOf(migrations) {
  const folder = temporaryFolder();
  for (const [name, sql] of Object.entries(migrations)) {
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, "migration.sql"), sql);
  }
  return folder;
}

const first = { "1_table": "CREATE TABLE note (text text); INSERT INTO note VALUES ('one')" };
const both = { ...first, "2_row": "INSERT INTO note VALUES ('two')" };
const notes = async (url) => (await query(url, "SELECT text FROM note ORDER BY text")).map(({ text }) => text);

test("processes that start together apply each migration once", async () => {
  const url = await createDatabase();
  const folder = folderOf(both);
  await Promise.all(Array.from({ length: 6 }, () => migrate(url, folder)));
  expect(await notes(url)).toEqual(["one", "two"]);
});

test("a newer database, or an edited migration, is refused before anything is applied", async () => {
  const url = await createDatabase();
  await migrate(url, folderOf(both));
  const third = { "3_row": "INSERT INTO note VALUES ('three')" };
  await expect(migrate(url, folderOf({ ...first, ...third }))).rejects.toThrow(/2_row.*newer Holdfast/);
  await expect(migrate(url, folderOf({ ...both, ...third, "2_row": "SELECT 1" }))).rejects.toThrow(/2_row was edited/);
  expect(await notes(url)).toEqual(["one", "two"]);
});

test("a migration that fails leaves nothing of itself, and can be applied once it is right", async () => {
  const url = await createDatabase();
  const broken = { ...first, "2_row": "INSERT INTO note VALUES ('half'); SELECT 1 / 0" };
  await expect(migrate(url, folderOf(broken))).rejects.toThrow(/2_row.*division by zero/);
  await migrate(url, folderOf(both));
  expect(await notes(url)).toEqual(["one", "two"]);
});

test("a database that is not UTF-8 is refused and left empty", async () => {
  const url = await createDatabase("ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0");
  await expect(migrate(url, folderOf(first))).rejects.toThrow(/encoding is LATIN1/);
  expect(await query(url, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
});

test.each([
  ["password", "wrong-password", /Correct the user and password/],
  ["pathname", "missing", /Create that database/],
  ["search", "sslmode=verify-full", /sslmode in DATABASE_URL/],
])("a wrong %s in the address is explained without the password", async (part, value, advice) => {
  const url = Object.assign(new URL(await createDatabase()), { [part]: value });
  const { message } = await migrate(url.href, folderOf(first)).catch((error) => error);
  expect(message).toMatch(advice);
  expect(message).not.toContain(url.password);
});
