import { createWriteStream, openAsBlob, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { afterAll, expect, test } from "vitest";
import { chatGpt, type Node, ownAttempt, ownChat, ownTurn, smallChat, zipOf } from "@/lib/testing/exported-chats";
import { temporaryFolder } from "@/lib/testing/folders";
import { startProvider } from "@/lib/testing/provider";
import { startApp } from "../support/app";

const provider = await startProvider();
afterAll(() => provider.close());
const chats = 2500;

/** One chat has 1,000 turns, and one is broken. */
function* exportFile() {
  for (let number = 0; number < chats; number++) {
    const nodes = Array.from({ length: number === 5 ? 2000 : 16 }, (_, n): Node => {
      const words = Array.from({ length: n % 2 ? 420 : 30 }, (_, word) => `word${(number * 31 + n * word) % 9973} é`);
      return [`${n}`, n ? `${n - 1}` : null, n % 2 ? "assistant" : "user", words.join(" ")];
    });
    const chat = chatGpt(`Chat ${number}`, nodes, number === 1000 ? { mapping: null } : {});
    yield (number ? "," : "[") + JSON.stringify(chat);
  }
  yield "]";
}

test("100 MB are imported and exported under a 128 MB heap, while a live answer keeps flowing", async () => {
  const path = join(temporaryFolder(), "conversations.json");
  await pipeline(exportFile, createWriteStream(path));
  expect(statSync(path).size).toBeGreaterThan(100 * 1024 * 1024);
  const app = await startApp({
    env: { NODE_OPTIONS: "--max-old-space-size=128" },
    yaml: { providers: [{ id: "mock", api: "responses", baseUrl: provider.baseUrl, models: ["m"] }] },
  });
  const client = await app.admin();

  // Each word is sent only when the one before has reached the reader, so a server that stalls gets few through.
  const live = await client.ask("Keep talking");
  const exchange = (await provider.next()).text("word ");
  let words = 0;
  let importing = true;
  const talking = (async () => {
    for await (const event of client.events(live.id)) {
      if (event.type !== "text.delta") continue;
      words++;
      importing ? exchange.text("word ") : exchange.finish();
    }
  })();

  const headers = { accept: "application/x-ndjson" };
  const response = await client.fetch("/api/import", { body: await openAsBlob(path), headers });
  const wordsByTenth = new Map();
  let text = "";
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    const { progress } = JSON.parse(text.split("\n").at(-2) ?? "{}");
    if (progress) wordsByTenth.set(Math.ceil(progress.fraction * 10), words);
  }
  importing = false;
  await talking;

  const expected = { imported: chats - 1, skipped: [{ title: "Chat 1000", reason: expect.any(String) }] };
  expect(JSON.parse(text.split("\n").at(-2))).toEqual({ result: expected });
  const counts = [...wordsByTenth].filter(([tenth]) => tenth < 10).map(([, count]) => count);
  expect(counts.length).toBeGreaterThan(5);
  expect(new Set(counts).size).toBe(counts.length);
  expect(await client.ended(live.id)).toMatchObject({ status: "completed", text: "word ".repeat(words) });

  const archive = await (await client.fetch("/api/export")).blob();
  const back = await (await app.newUser()).fetch("/api/import", { body: archive });
  expect(await back.json()).toEqual({ imported: chats, skipped: [] });
  const turns = (chats - 2) * 8 + 1000 + 1;
  const stored = await app.query(`SELECT count(*)::int AS turns FROM "Attempt" GROUP BY "userId"`);
  expect(stored).toEqual([{ turns }, { turns }]);
}, 1_200_000);

test("a chat that a small heap cannot hold is skipped by name, and the next arrives", async () => {
  const app = await startApp({ env: { NODE_OPTIONS: "--max-old-space-size=128" } });
  const json = [smallChat("Huge", "word ".repeat(3_300_000)), smallChat("Small")];
  expect(await (await app.admin()).post("/api/import", json)).toEqual({
    imported: 1,
    skipped: [{ title: "Huge", reason: expect.stringContaining("16 million characters") }],
  });
});

test("a chat's files come along even if they pass 200 MB and pack a thousandfold", async () => {
  const file = { mediaType: "text/plain", size: 4e6, tokens: 1 };
  const files = Array.from({ length: 68 }, (_, n) => ({ ...file, id: `${n}`, name: `${n}.txt` }));
  const chat = ownChat(files.map((attachment, n) => ownTurn([ownAttempt(n)], { attachments: [attachment] })));
  const content = Buffer.alloc(file.size, "-");
  const entries = Object.fromEntries(files.map(({ id }) => [`attachments/${id}`, content]));
  const body = await zipOf({ "conversations.json": [chat], ...entries });

  const app = await startApp();
  expect(await (await (await app.admin()).fetch("/api/import", { body })).json()).toEqual({ imported: 1, skipped: [] });
  const sent = `SELECT sum(length(data))::int AS bytes FROM "Attachment" WHERE "conversationId" IS NOT NULL`;
  expect(await app.query(sent)).toEqual([{ bytes: files.length * file.size }]);
}, 600_000);
