import { beforeEach, expect, test } from "vitest";
import { uploadAttachment } from "@/lib/attachments/upload";
import { sendTurn } from "@/lib/attempts/commands";
import { revokeShare, shareConversation } from "@/lib/chats/sharing";
import { db } from "@/lib/db/client";
import { chatGpt, ownAttempt, ownChat, ownTurn, smallChat } from "@/lib/testing/exported-chats";
import { ended, runtime, startRuntime, userId } from "@/lib/testing/in-process";
import { addOther, archive, bring, comparable, documents, here, other } from "@/lib/testing/transfer";

await startRuntime();
await addOther();
beforeEach(() => Promise.all([db().conversation.deleteMany(), db().preset.deleteMany()]));

const added = { imported: 1, skipped: [] };

/** Sends a turn in the person's only chat, and waits for its answer. */
async function say(user, text, { files = [], ...more } = {}) {
  const chat =
    (await db().conversation.findFirst({ where: { userId: user } })) ??
    (await db().conversation.create({ data: { userId: user, title: "Chat" } }));
  const attachments = [];
  for (const name of files) attachments.push((await uploadAttachment(user, name, Buffer.from(`In ${name}`))).id);
  const attempt = await sendTurn(runtime, { userId: user }, chat.id, { text, attachments, ...more });
  await expect.poll(() => db().attempt.count({ where: { id: attempt.id, endedAt: null } })).toBe(0);
  return attempt;
}
const turnsOf = async (user) => (await documents(user))[0].turns;
async function filesOf(user) {
  const files = await db().attachment.findMany({ where: { userId: user }, orderBy: { name: "asc" } });
  return files.map(({ data }) => Buffer.from(data).toString());
}

test("an archive that grew in a second account brings its new turns and files back, once", async () => {
  await say(userId, "First", { files: ["a.txt"] });
  await bring(await archive(), other);
  const [{ id }] = (await turnsOf(other))[0].attachments;
  await say(other, "Second, with the same file", { attachments: [id] });
  await say(other, "Third", { files: ["b.txt"] });

  const grown = await archive(other);
  expect(await bring(grown)).toEqual(added);
  expect(comparable(await documents())).toEqual(comparable(await documents(other)));
  expect(await filesOf(userId)).toEqual(["In a.txt", "In b.txt"]);
  expect(await bring(grown)).toEqual({ imported: 0, skipped: [here("Chat")] });
  expect(await bring(await archive(), other)).toEqual({ imported: 0, skipped: [here("Chat")] });
});

test("a chat that went on in both accounts keeps both branches, and stays on its own", async () => {
  await say(userId, "First");
  await bring(await archive(), other);
  const mine = await say(userId, "Yes");
  await say(other, "Yes");
  expect(await bring(await archive(other))).toEqual(added);
  const [{ turns, headAttemptId }] = await documents();
  const first = turns[0].attempts[0].id;
  expect(turns.map(({ text, followsId }) => [text, followsId])).toEqual([
    ["First", null],
    ["Yes", first],
    ["Yes", first],
  ]);
  expect(headAttemptId).toBe(mine.id);
});

const undated = {
  conversationId: "undated",
  messages: [
    { messageId: "q", isCreatedByUser: true, text: "A question?" },
    { messageId: "a", isCreatedByUser: false, text: "An answer." },
  ],
};

test.each([
  ["ChatGPT", smallChat("c")],
  ["undated", undated],
])("when both accounts imported one %s file, what one added reaches the other", async (_kind, file) => {
  for (const user of [userId, other]) await bring(file, user);
  await say(other, "And then?");
  expect(await bring(await archive(other))).toEqual(added);
  expect(await turnsOf(userId)).toMatchObject([
    { text: "A question?", attempts: [{ text: "An answer." }] },
    { text: "And then?", attempts: [{ status: "completed" }] },
  ]);
  expect((await bring(file)).imported).toBe(0);
});

test("a later ChatGPT export adds to a chat that came by way of another account", async () => {
  const nodes = ["q", "a", "r", "b"].map((id, n, ids) => [id, ids[n - 1], n % 2 ? "assistant" : "user", id]);
  await bring(chatGpt("c", nodes.slice(0, 2)), other);
  await bring(await archive(other));
  expect(await bring(chatGpt("c", nodes))).toEqual(added);
  expect((await turnsOf(userId)).map(({ text }) => text)).toEqual(["q", "r"]);
});

test("a file is not added to a turn that a share link shows", async () => {
  await say(userId, "Look", { files: ["salaries.txt"] });
  await bring(await documents(), other);
  const { id } = await db().conversation.findFirst({ where: { userId: other } });
  await shareConversation(other, id);
  const { skipped } = await bring(await archive(), other);
  expect(skipped[0]).toEqual({ title: "salaries.txt", reason: expect.stringContaining("Revoke the link") });
  expect(await filesOf(other)).toEqual([]);

  await revokeShare(other, id);
  await bring(await archive(), other);
  expect(await filesOf(other)).toEqual(["In salaries.txt"]);
});

test("the archive gives its files to a chat that came as JSON without them", async () => {
  await say(userId, "", { files: ["b.txt", "a.txt"] });
  await say(userId, "And this", { files: ["c.txt"] });
  await bring((await documents())[0], other);
  expect((await turnsOf(other))[1].text).toBe("And this\n\n[Not imported: c.txt]");
  expect(await bring(await archive(other))).toEqual({ imported: 0, skipped: [here("Chat")] });

  expect(await bring(await archive(), other)).toEqual(added);
  expect(comparable(await documents(other))).toEqual(comparable(await documents()));
  expect(await filesOf(other)).toEqual(["In a.txt", "In b.txt", "In c.txt"]);
});

test("an answer that was exported half written is completed by a later export, and never the other way", async () => {
  const whole = ownChat([ownTurn([ownAttempt(1, { text: "Half and half" })])]);
  const half = structuredClone(whole);
  Object.assign(half.turns[0].attempts[0], { text: "Half", status: "streaming", outcome: null, endedAt: null });

  await bring(half);
  expect(await bring(whole)).toEqual(added);
  const [{ turns, headAttemptId }] = await documents();
  expect(turns[0].attempts.map(({ text }) => text).sort()).toEqual(["Half", "Half and half"]);
  expect(await ended(headAttemptId)).toMatchObject({ status: "completed", text: "Half and half" });

  await bring(whole, other);
  expect(await bring(half, other)).toEqual({ imported: 0, skipped: [here("Chat")] });
});

test("other words under the same ids are not taken for what is here", async () => {
  await bring(smallChat("c", "Green."));
  expect(await bring(smallChat("c", "Black."))).toEqual(added);
  expect((await turnsOf(userId))[0].attempts.map(({ text }) => text).sort()).toEqual(["Black.", "Green."]);
});

test("a preset that was edited since is not doubled, by any route", async () => {
  await db().preset.create({ data: { userId, name: "Terse", prompt: "Be brief." } });
  const mine = await archive();
  await bring(mine, other);
  const theirs = await archive(other);
  await db().preset.updateMany({ data: { name: "Short", prompt: "Be very brief." } });

  const kept = { title: "Terse", reason: "You have another version of this preset, which was kept." };
  for (const file of [mine, theirs]) {
    for (const user of [userId, other]) expect(await bring(file, user)).toEqual({ imported: 0, skipped: [kept] });
  }
  expect(await db().preset.findMany()).toMatchObject([{ name: "Short" }, { name: "Short" }]);
});
