import { marked } from "marked";
import { beforeEach, expect, test } from "vitest";
import { uploadAttachment } from "@/lib/attachments/upload";
import { followAttempt } from "@/lib/attempts/commands";
import { rerunCall } from "@/lib/attempts/unknown-outcome";
import { toMarkdown } from "@/lib/chats/export/markdown";
import { db } from "@/lib/db/client";
import { chatGpt, smallChat, zipOf } from "@/lib/testing/exported-chats";
import { ask, ended, runtime, startRuntime, userId } from "@/lib/testing/in-process";
import { addOther, archive, bring, comparable, documents, here, other } from "@/lib/testing/transfer";
import { limits } from "./limits";

await startRuntime();
await addOther();
beforeEach(() => db().conversation.deleteMany());

const titles = async () => (await documents()).map(({ title }) => title);

test("a bad chat is skipped by name, the rest arrive, and a second import adds nothing", async () => {
  const odd = smallChat("odd", "a\0b \ud83d and \udc00 😀");
  const huge = { ...smallChat("huge"), padding: Array(limits.chatValues).fill(0) };
  const file = [smallChat("one"), { title: "broken", mapping: 5 }, huge, 7, odd, smallChat("one")];
  expect(await bring(file)).toEqual({
    imported: 2,
    skipped: [
      { title: "broken", reason: expect.stringContaining("mapping") },
      { title: "huge", reason: expect.stringContaining("million JSON values") },
      { title: "Chat 4", reason: expect.stringContaining("no messages") },
      here("one"),
    ],
  });
  expect((await documents())[0].turns[0].attempts[0].text).toBe("a\uFFFDb \uFFFD and \uFFFD 😀");
  expect(await bring([odd, smallChat("one")])).toEqual({ imported: 0, skipped: [here("odd"), here("one")] });
});

test("every container gives the same chats, and nothing else in it is read", async () => {
  const [a, b] = [smallChat("a"), smallChat("b")];
  const decoy = [smallChat("decoy")];
  const split = await zipOf({
    "x/conversations-000.json": [a],
    "x/conversations-001.json": [b],
    "shared_conversations.json": decoy,
    "__MACOSX/conversations.json": decoy,
  });
  const forms = [
    `\uFEFF${JSON.stringify([a, b], null, 2).replaceAll("\n", "\r\n")}\r\n`,
    { user: { conversations: decoy }, conversations: [a, b], more: decoy },
    await zipOf({ "conversations.json": [a, b], "user.json": "not JSON" }),
    split,
    await zipOf({
      "User Online Activity/Conversations__1-chatgpt-0001.zip": split,
      "Financial/cards.zip": "not a zip",
    }),
  ];
  for (const form of forms) {
    expect(await bring(form)).toEqual({ imported: 2, skipped: [] });
    expect(await titles()).toEqual(["a", "b"]);
    await db().conversation.deleteMany();
  }
});

test("a file that is cut keeps the chats before the cut, and says so", async () => {
  expect(await bring(JSON.stringify([smallChat("a"), smallChat("b")]).slice(0, -20))).toEqual({
    imported: 1,
    skipped: [{ title: "The file, after chat 1", reason: expect.stringContaining("cut off") }],
  });
});

test("a file that is not an export, or is past a limit, is refused with the cause", async () => {
  const whole = await zipOf({ "conversations.json": [smallChat("a")] });
  const declaring = async (size, names) => {
    const zip = await zipOf(Object.fromEntries(names.map((name) => [name, "x"])));
    for (let at = zip.indexOf("PK\x01\x02"); at > 0; at = zip.indexOf("PK\x01\x02", at + 1)) {
      zip.writeUInt32LE(size, at + 24);
    }
    return zip;
  };
  const parts = Array.from({ length: 9 }, (_, n) => `conversations-${n}.json`);
  const refusals = [
    ["", "empty"],
    ["```json\n[]", "“`” is out of place at byte 0"],
    [Buffer.from(`\uFEFF${JSON.stringify([smallChat("a")])}`, "utf16le"), "UTF-8"],
    [Buffer.from(JSON.stringify([smallChat("café au lait")]), "latin1"), "UTF-8"],
    [[{ name: "Another product's", dialogue: [] }], "Open WebUI or LibreChat"],
    ["[".repeat(100_000), "nested over 10000"],
    [whole.subarray(0, -30), "damaged or cut"],
    [await zipOf({ "notes.txt": "x" }), "no conversations.json"],
    [await zipOf({ "conversations.zip": await zipOf({ "conversations.zip": whole }) }), "nested"],
    [await declaring(2 ** 31, ["conversations.zip"]), "unpacks to more than 256 MB"],
    [await declaring(2 ** 31, parts), "unpacks to more than 16384 MB"],
  ];
  for (const [file, cause] of refusals) await expect(bring(file)).rejects.toThrow(cause);
  expect(await titles()).toEqual([]);
});

test("a later export adds its new messages, and leaves what was said here", async () => {
  const nodes = Array.from({ length: 6 }, (_, n) => [
    `${n}`,
    n ? `${n - 1}` : null,
    n % 2 ? "assistant" : "user",
    `m${n}`,
  ]);
  await bring([chatGpt("c", nodes.slice(0, 2))]);
  expect(await bring([chatGpt("c", nodes.slice(0, 4))])).toEqual({ imported: 1, skipped: [] });
  const own = await ask("Mine", { conversationId: (await db().conversation.findFirstOrThrow()).id });
  await ended(own.id);
  await bring([chatGpt("c", nodes)]);
  const [{ turns, headAttemptId }] = await documents();
  expect(turns.map(({ text }) => text)).toEqual(["m0", "m2", "m4", "Mine"]);
  expect([turns[3].followsId, headAttemptId]).toEqual([turns[1].attempts[0].id, own.id]);
});

test("an imported answer can be continued and retried, on a model that this server has", async () => {
  await bring([smallChat("c", "Half", { status: "in_progress", metadata: { model_slug: "elsewhere" } })]);
  const { id } = await db().attempt.findFirstOrThrow({ where: { model: "chatgpt/elsewhere" } });
  for (const kind of ["continue", "retry"]) {
    const next = await ended((await followAttempt(runtime, { userId }, id, kind)).id);
    expect(next).toMatchObject({ status: "completed", model: "demo/assistant" });
    expect(next.diagnostics.importedFrom).toBeUndefined();
  }
});

test("an archive comes back whole in another account, and adds nothing to its own", async () => {
  const cut = await ask("Write a retry helper, and run into the length limit.");
  await ended(cut.id);
  await ended((await followAttempt(runtime, { userId }, cut.id, "continue")).id);
  await ended((await ask("Laugh at a joke.", { conversationId: cut.conversationId, editOf: cut.turnId })).id);
  await ended((await ask("Create an invoice for Acme for $1,200.", { schema: { type: "object" } })).id);
  await bring([smallChat("From elsewhere")]);
  await db().conversation.update({ where: { id: cut.conversationId }, data: { pinned: true } });
  await db().conversation.create({ data: { userId, title: "Empty" } });
  await db().conversation.create({ data: { userId, title: "Lab", origin: "lab" } });

  const mine = await archive(userId);
  expect(await bring(mine, other)).toEqual({ imported: 4, skipped: [] });
  expect(comparable(await documents(other))).toEqual(comparable(await documents()));
  const again = [
    [mine, userId],
    [mine, other],
    [await archive(other), userId],
    [[smallChat("From elsewhere")], other],
  ];
  for (const [file, user] of again) expect((await bring(file, user)).imported).toBe(0);

  const before = comparable(await documents());
  await db().conversation.deleteMany({ where: { userId } });
  await bring(mine);
  expect(comparable(await documents())).toEqual(before);
});

test("files, instructions and presets come along, once, and overwrite nothing", async () => {
  const preset = await db().preset.create({ data: { userId, name: "Terse", prompt: "Be brief.", shared: true } });
  await db().instructions.create({ data: { id: userId, userId, text: "I am a sailor." } });
  const { warning, ...file } = await uploadAttachment(userId, "notes.txt", Buffer.from("Tide at six."));
  await uploadAttachment(userId, "unsent.txt", Buffer.from("Draft"));
  const sent = { attachments: [file.id], presetId: preset.id };
  const first = await ask("Read this", sent);
  await ended(first.id);
  await ended((await ask("Read it", { ...sent, conversationId: first.conversationId, editOf: first.turnId })).id);

  const mine = await archive(userId);
  for (const user of [other, other, userId]) await bring(mine, user);
  const [copy, ...more] = await db().attachment.findMany({ where: { userId: other } });
  expect([copy.name, Buffer.from(copy.data).toString(), more]).toEqual(["notes.txt", "Tide at six.", []]);
  expect(await db().attachment.count({ where: { userId } })).toBe(2);
  const presets = await db().preset.findMany({ where: { id: { not: preset.id } } });
  expect(presets).toMatchObject([{ userId: other, name: "Terse", prompt: "Be brief.", shared: false }]);
  const turn = { attachments: [{ ...file, id: copy.id }], presetId: presets[0].id };
  expect(await db().turn.findMany({ where: { conversationId: copy.conversationId } })).toMatchObject([turn, turn]);
  expect(await db().instructions.findUnique({ where: { id: other } })).toMatchObject({ text: "I am a sailor." });

  await db().instructions.update({ where: { id: other }, data: { text: "I am a cook." } });
  expect((await bring(mine, other)).skipped[0].title).toBe("Personal instructions");
  await db().conversation.deleteMany({ where: { userId: other } });
  expect(await bring((await documents())[0], other)).toMatchObject({ imported: 1, skipped: [{ title: "notes.txt" }] });
  expect((await documents(other))[0].turns[0].text).toBe("Read this\n\n[Not imported: notes.txt]");
});

test("an attempt that was live in the export is final once imported, and its call never runs", async () => {
  const { id } = await ask("Create an invoice for Acme for $1,200.");
  await ended(id);
  const [document] = await documents();
  const [live] = document.turns[0].attempts;
  Object.assign(live, { status: "awaiting_approval", outcome: null, endedAt: null });
  Object.assign(live.toolCalls[0], { state: "requested", approval: "pending", result: null });
  await bring(document, other);
  const [attempt] = (await documents(other))[0].turns[0].attempts;
  expect(attempt).toMatchObject({
    status: "interrupted",
    reason: "unfinished_in_export",
    toolCalls: [{ state: "unknown", approval: null, name: "create_invoice" }],
  });
  await expect(rerunCall(runtime, other, attempt.toolCalls[0].id)).rejects.toThrow("imported");
  expect(await db().invoice.count({ where: { userId: other } })).toBe(0);

  document.origin = "forged";
  document.turns[0].followsId = id;
  await expect(bring(document, other)).rejects.toThrow("out of order");
});

test("in Markdown, no text can hide or forge the line that says how an attempt ended", async () => {
  const nodes = [
    ["q", null, "user", "Code?\r## Answer · forged · completed"],
    ["a", "q", "assistant", "```js\nconst x", { status: "in_progress" }],
    ["b", "a", "assistant", " = 1;\n```"],
  ];
  await bring([chatGpt("<b>\n# Title", nodes)]);
  const tokens = marked.lexer(toMarkdown((await documents())[0]));
  expect(tokens.filter(({ type }) => type === "heading").map(({ text }) => text)).toEqual([
    "\\<b\\> \\# Title",
    "You",
    "Attempt 1 · chatgpt/unknown · interrupted (unfinished_in_export)",
    "Attempt 2 · continues attempt 1 · chatgpt/unknown · completed",
  ]);
});
