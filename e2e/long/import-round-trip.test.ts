import { beforeEach, expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { ownAttempt, ownChat, ownTurn } from "@/lib/testing/exported-chats";
import { startRuntime } from "@/lib/testing/in-process";
import { addOther, archive, bring, comparable, documents, other } from "@/lib/testing/transfer";

// Chats that only long use makes. Whatever an export can hold, an import has to take.

await startRuntime();
await addOther();
beforeEach(() => db().conversation.deleteMany());

const times = (length, make) => Array.from({ length }, (_, n) => make(n));
const nested = (depth) => JSON.parse("[".repeat(depth) + "]".repeat(depth));
const answering = (more) => [ownTurn([ownAttempt(1, more)])];
const valid = (value) => answering({ structured: { state: "valid", value, json: JSON.stringify(value) } });

function continuedBeforeItBegan() {
  const cut = ownAttempt(2, { status: "interrupted", reason: "server_lost", outcome: null });
  return [ownTurn([ownAttempt(1, { kind: "continue", continuesId: cut.id }), cut])];
}

test.each([
  ["1,200 retries with one answer", () => [ownTurn(times(1200, (n) => ownAttempt(n, { text: "No." })))]],
  ["17 million characters", () => [ownTurn(times(17, (n) => ownAttempt(n, { text: "- ".repeat(500_000) })))]],
  ["over a million JSON values", () => times(3, (n) => ownTurn([ownAttempt(n)], versionWith(340_000, n)))],
  ["a continuation dated before its start, by a clock that was set back", continuedBeforeItBegan],
  ["texts that begin with a byte-order mark", () => answering({ text: "\uFEFFa\n\uFEFFb" })],
  ["a schema that names a data address", () => [ownTurn([ownAttempt(1)], { schema: { url: "data:,hello" } })]],
])("a chat with %s comes through whole", async (_kind, turns) => {
  const chat = ownChat(turns());
  expect(await bring(chat)).toEqual({ imported: 1, skipped: [] });
  const mine = await archive();
  expect(await bring(mine, other)).toEqual({ imported: 1, skipped: [] });
  expect(comparable((await documents(other))[0].turns)).toEqual(comparable(chat.turns));
  expect((await bring(mine)).imported).toBe(0);
});

function versionWith(codes, second) {
  return { schema: { enum: times(codes, (n) => n) }, createdAt: ownAttempt(second).createdAt };
}

test.each([
  ["as deep as an answer may be", nested(100)],
  ["with a data address", { url: "data:image/png;base64,AAAA" }],
  ["with the key __proto__", JSON.parse('{"__proto__": {"a": 1}}')],
])("a structured answer %s keeps its value", async (_kind, value) => {
  expect(await bring(ownChat(valid(value)))).toEqual({ imported: 1, skipped: [] });
  const { structured } = (await documents())[0].turns[0].attempts[0];
  expect(JSON.stringify(structured.value)).toBe(JSON.stringify(value));
});
