import { expect, test } from "vitest";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { runtime } from "@/lib/testing/in-process";
import { transaction, waitingForLocks } from "@/lib/testing/locks";
import { startRecovering } from "@/lib/testing/recovering";
import { sendDueMessages } from "./send";

const { admin, databaseUrl, newPerson, provider, ask, due, skipWait } = await startRecovering();

async function queue({ path }, text, { key = "", client = admin, ...more } = {}) {
  const headers = key ? { "idempotency-key": key } : {};
  const response = await client.fetch(`${path}/turns`, { json: { text, queue: true, ...more }, headers });
  return { http: response.status, ...(await response.json()) };
}
const lastSaid = ({ body }) => body.input.at(-1).content;
const held = (code) => ({ state: "held", held: { code } });

test("queued messages are sent in order, each once the answer before it has completed", async () => {
  const turn = await ask();
  const { id: file } = await (await admin.fetch("/api/attachments?name=a.txt", { body: "Figures" })).json();
  expect(await queue(turn, "second", { follows: turn.id, attachments: [file] })).toMatchObject({
    http: 202,
    state: "waiting",
  });
  await queue(turn, "third", { model: "responses/spare" });
  expect((await turn.read()).queue).toMatchObject([
    { text: "second", attachments: [{ name: "a.txt" }] },
    { text: "third" },
  ]);

  turn.exchange.text("One").finish();
  const second = await provider.next();
  expect(lastSaid(second)).toBe('<file name="a.txt">\nFigures\n</file>\n\nsecond');
  await sendDueMessages(runtime);
  expect((await turn.read()).queue).toMatchObject([{ text: "third", state: "waiting" }]);
  second.text("Two").finish();
  const third = (await provider.next()).text("Three");
  expect([lastSaid(third), third.body.model]).toEqual(["third", "spare"]);
  third.finish();
  await expect
    .poll(turn.read)
    .toMatchObject({ queue: [], turns: [{ text: "hi" }, { text: "second" }, { text: "third" }] });
});

test("with nothing to wait for it is sent at once, and of two that race one is queued", async () => {
  const path = `/api/conversations/${(await admin.post("/api/conversations", { title: "Test" })).id}`;
  const answers = await Promise.all([queue({ path }, "one"), queue({ path }, "two")]);
  expect(answers.map(({ http }) => http).sort()).toEqual([201, 202]);
  for (const _answer of answers) (await provider.next()).text("Yes").finish();
});

test("it waits through a recovery, and does not cancel it", async () => {
  const turn = await due();
  expect(await queue(turn, "second", { follows: turn.id })).toMatchObject({ http: 202 });
  await sendDueMessages(runtime);
  await skipWait(turn.id);
  const recovery = await provider.next();
  await sendDueMessages(runtime);
  expect((await turn.read()).queue).toMatchObject([{ state: "waiting" }]);
  recovery.text("One").finish();
  const second = await provider.next();
  expect(lastSaid(second)).toBe("second");
  second.finish();
});

test("two processes that find it due send it once", async () => {
  const turn = await ask();
  await queue(turn, "second");
  const lock = await transaction(databaseUrl);
  await lock.query(`SELECT FROM "Conversation" WHERE id = $1 FOR NO KEY UPDATE`, [turn.conversationId]);
  turn.exchange.text("One").finish();
  await expect.poll(() => waitingForLocks(databaseUrl)).toBe(1);
  const other = sendDueMessages(runtime);
  await expect.poll(() => waitingForLocks(databaseUrl)).toBe(2);
  await lock.query("COMMIT");
  await other;
  expect(await turn.read()).toMatchObject({ queue: [], turns: [{ text: "hi" }, { text: "second" }] });
  (await provider.next()).finish();
});

test.each([
  ["breaks", ({ exchange }) => exchange.text("One").end()],
  ["meets its limit", ({ exchange }) => exchange.text("One").finish("limit")],
  ["is stopped", ({ id }) => admin.post(`/api/attempts/${id}/stop`)],
])("all are held if the answer before them %s, until the person sends one", async (_how, end) => {
  const turn = await ask({ recover: false });
  const [{ id }] = [await queue(turn, "second"), await queue(turn, "third")];
  await end(turn);
  await expect.poll(turn.read).toMatchObject({ queue: [held("answer_unfinished"), held("answer_unfinished")] });

  const attempt = await admin.post(`/api/queued-messages/${id}/send`);
  (await provider.next()).text("Two").finish();
  await admin.ended(attempt.id);
  await sendDueMessages(runtime);
  expect((await admin.fetch(`/api/queued-messages/${id}/send`, { json: {} })).status).toBe(404);
  expect(await turn.read()).toMatchObject({
    queue: [{ text: "third", state: "held" }],
    turns: [{}, { text: "second" }],
  });
});

test("it is held when the person's Retry takes the place of the recovery that it waited for", async () => {
  const turn = await due();
  await queue(turn, "second");
  await admin.post(`/api/attempts/${turn.id}/retry`);
  await expect.poll(turn.read).toMatchObject({ queue: [held("answer_unfinished")] });
  (await provider.next()).finish();
});

test("it is held if a call of the completed answer is in doubt", async () => {
  config().tools.examples = true;
  const turn = await ask();
  await queue(turn, "second");
  turn.exchange.call("create_invoice", { customer: "Acme", amount: 1, description: "Lamp" }).finish();
  const answering = await provider.next();
  await db().toolCall.updateMany({ where: { attemptId: turn.id }, data: { state: "failed", noEffect: false } });
  answering.text("It failed.").finish();
  await expect.poll(turn.read).toMatchObject({ queue: [held("answer_in_doubt")] });
  config().tools.examples = false;
});

test("it is checked when it is queued and again when it is sent, and a refusal then holds it with the cause", async () => {
  const { client } = await newPerson();
  const turn = await ask({}, client);
  await queue(turn, "second", { client, model: "chat/third" });
  await db().accessRule.create({ data: { resource: "model:chat/third" } });
  expect(await queue(turn, "third", { client, model: "chat/third" })).toMatchObject({ http: 403 });
  expect(await queue(turn, " ", { client })).toMatchObject({ http: 400 });
  expect(await queue(turn, "third", { client, editOf: turn.turnId })).toMatchObject({ http: 400 });
  expect(await queue(turn, "third", { client, follows: null })).toMatchObject({ http: 409 });
  turn.exchange.text("One").finish();
  await expect.poll(turn.read).toMatchObject({ queue: [{ text: "second", ...held("model_denied") }] });
});

test("an Idempotency-Key queues one message, whether that is still waiting, was sent or was taken back", async () => {
  const turn = await ask();
  const [kept, repeat] = await Promise.all([1, 2].map(() => queue(turn, "second", { key: "kept" })));
  expect(repeat).toEqual(kept);
  expect(await queue(turn, "other", { key: "kept" })).toMatchObject({ http: 422 });
  const { id } = await queue(turn, "never", { key: "taken" });
  await admin.fetch(`/api/queued-messages/${id}`, { method: "DELETE" });

  turn.exchange.text("One").finish();
  (await provider.next()).text("Two").finish();
  await expect
    .poll(() => queue(turn, "second", { key: "kept" }))
    .toMatchObject({ http: 201, text: "Two", status: "completed" });
  expect(await queue(turn, "never", { key: "taken" })).toMatchObject({ http: 202, id, state: "withdrawn", text: "" });
  expect((await admin.fetch(`/api/queued-messages/${kept.id}`, { method: "DELETE" })).status).toBe(404);
  expect(await turn.read()).toMatchObject({ queue: [], turns: [{}, { text: "second" }] });
});

test("a conversation queues twenty messages at most", async () => {
  const turn = await ask();
  for (let count = 0; count < 20; count++) await queue(turn, "more");
  expect(await queue(turn, "more")).toMatchObject({ http: 409, error: { code: "queue_full" } });
  await admin.fetch(turn.path, { method: "DELETE" });
});
