// Imports every JSON and zip file in a folder of other products' exports into a real app: see docs/import-export.md.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import startTestPostgres from "@/lib/testing/postgres";
import { zipEntries } from "@/lib/zip/read";
import { startApp } from "./app";
import { killLaunched } from "./launch";

// biome-ignore lint/suspicious/noExplicitAny: the files are searched with no knowledge of their form.
type Json = any;
type Message = { text: string; unfinished: boolean };
type Said = { text: string; status: string | null };

function* objectsIn(value: Json): Generator<Json> {
  if (typeof value !== "object" || value === null) return;
  yield value;
  for (const child of Object.values(value)) yield* objectsIn(child);
}

/** Found without the code under test: anything that looks like a message which a person saw. */
function messagesIn(file: Json): Message[] {
  // By id, because Open WebUI holds each message twice.
  const messages = new Map<string, Message>();
  for (const it of objectsIn(file)) {
    if (!["user", "assistant"].includes(it.author?.role ?? it.role) && !("isCreatedByUser" in it)) continue;
    const text = it.content?.parts?.filter((part: Json) => typeof part === "string").join("") ?? it.text ?? it.content;
    if (typeof text !== "string" || it.metadata?.is_visually_hidden_from_conversation) continue;
    const unfinished = it.status === "in_progress" || it.done === false || it.unfinished === true;
    messages.set(`${it.id ?? it.messageId} ${text}`, { text, unfinished });
  }
  return [...messages.values()];
}

async function contentOf(path: string): Promise<Json> {
  if (path.endsWith(".json")) return JSON.parse(readFileSync(path, "utf8"));
  const file = await open(path);
  const parts = [];
  for await (const { name, read } of zipEntries(file))
    if (name.startsWith("conversations")) parts.push(await json(read()));
  await file.close();
  return parts;
}

const folder = process.argv[2];
assert(folder, "Name the folder of exports: npm run test:exports -- <folder>");
const names = readdirSync(folder).filter((name) => /\.(json|zip)$/.test(name));
assert(names.length > 0, `There are no exports in ${folder}.`);
const stopPostgres = await startTestPostgres();
try {
  const app = await startApp();
  const client = await app.admin();
  for (const name of names) {
    const send = async (): Promise<Json> =>
      (await client.fetch("/api/import", { body: readFileSync(join(folder, name)) })).json();
    const { imported, skipped, error } = await send();
    assert(imported > 0, `${name}: ${error?.message}`);
    assert.equal((await send()).imported, 0, `${name} was imported twice`);

    const stored = await app.query<Said>(
      `SELECT text, NULL AS status FROM "Turn" UNION ALL SELECT text, status::text FROM "Attempt"`,
    );
    const found = stored.map(({ text, status }) => `${(status ?? "completed") !== "completed"} ${text}`);
    const expected = messagesIn(await contentOf(join(folder, name))).map(
      ({ text, unfinished }) => `${unfinished} ${text}`,
    );
    assert.deepEqual(found.map((line) => line.replace(/\n\n\[Not imported: .*\]$/, "")).sort(), expected.sort(), name);
    console.log(
      `${name}: ${imported} imported, ${skipped.length} skipped, all ${expected.length} messages as in the file.`,
    );
    await app.query(`DELETE FROM "Conversation"`);
  }
} finally {
  await killLaunched();
  await stopPostgres();
}
