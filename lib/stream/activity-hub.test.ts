import { expect, test, vi } from "vitest";
import { db } from "@/lib/db/client";
import { readEvents, signIn } from "@/lib/testing/client";
import { runtime } from "@/lib/testing/in-process";
import { transaction } from "@/lib/testing/locks";
import { startRecovering } from "@/lib/testing/recovering";
import { ActivityHub } from "./activity-hub";
import { SseSink } from "./sse";

const { url, databaseUrl, admin, newPerson, provider, ask, due, skipWait } = await startRecovering();

async function listen(client, headers = {}) {
  const response = await client.fetch("/api/activity", { headers });
  const heard = [];
  const closed = (async () => {
    for await (const event of readEvents(response)) heard.push(event);
  })().catch(() => "cut");
  const hears = async (event) => {
    await expect.poll(() => heard).toContainEqual(event);
    heard.length = 0;
  };
  return { heard, closed, hears };
}

test("a person hears of an attempt's steps, a rename and a deletion, in ids and statuses alone", async () => {
  const { client } = await newPerson();
  const { hears } = await listen(client);
  const { id, conversationId, path, exchange } = await ask({}, client);
  await hears({ type: "attempt.changed", conversationId, attemptId: id, status: "connecting" });
  exchange.text("Whole").finish();
  await hears({ type: "attempt.changed", conversationId, attemptId: id, status: "completed" });

  const call = { id, attemptId: id, name: "pay", toolId: "pay", arguments: "{}", whole: true, sideEffects: true };
  const place = { idempotencyKey: "key", round: 1, position: 0, textOffset: 0, providerCallId: "1" };
  await db().toolCall.create({ data: { ...call, ...place, state: "unknown" } });
  await client.post(`/api/tool-calls/${id}/resolve`, { happened: true });
  await hears({ type: "attempt.changed", conversationId, attemptId: id, status: "completed" });
  await client.post(path, { title: "Renamed" });
  await hears({ type: "conversation.changed", conversationId });
  await client.fetch(path, { method: "DELETE" });
  await hears({ type: "conversation.deleted", conversationId });
});

test("nobody hears of a colleague's conversation, or of a feature's own", async () => {
  const { id: userId, client } = await newPerson();
  const { heard } = await listen(client);
  await admin.post("/api/conversations", { title: "A colleague's" });
  await db().conversation.create({ data: { userId, origin: "lab" } });
  const { id } = await client.post("/api/conversations", {});
  await expect.poll(() => heard).toEqual([{ type: "conversation.changed", conversationId: id }]);
});

test("a change that commits after a later one is still told, once", async () => {
  const { id: userId, client } = await newPerson();
  const [slow, quick] = [await client.post("/api/conversations", {}), await client.post("/api/conversations", {})];
  const [hub, sink] = [new ActivityHub(), new SseSink()];
  const send = vi.spyOn(sink, "send");
  await hub.poll();
  hub.listen(userId, { sink, signedIn: async () => true });

  const open = await transaction(databaseUrl);
  await open.query(`UPDATE "Conversation" SET title = 'Slow' WHERE id = $1`, [slow.id]);
  await client.post(`/api/conversations/${quick.id}`, { title: "Quick" });
  await hub.poll();
  await open.query("COMMIT");
  await hub.poll();
  await hub.poll();
  expect(send.mock.calls).toMatchObject([[[{ conversationId: quick.id }]], [[{ conversationId: slow.id }]]]);
  sink.close();
});

test("idle people are not asked about, and one person has a hundred streams at most", async () => {
  const hub = new ActivityHub();
  const signedIn = vi.fn(async () => true);
  await hub.poll();
  for (let count = 0; count < 100; count++) hub.listen("idle", { sink: new SseSink(), signedIn });
  expect(() => hub.listen("idle", { sink: new SseSink(), signedIn })).toThrow("Too many");
  await admin.post("/api/conversations", {});
  await hub.poll();
  expect(signedIn).not.toHaveBeenCalled();
  hub.closeAll();
});

test("signing out closes that sign-in's stream alone; revoking a key and disabling close the rest", async () => {
  const person = await newPerson();
  const phone = await signIn(url, person);
  const { id: keyId, key } = await phone.post("/api/account/keys", { name: "Script" });
  const [laptop, mobile] = [await listen(person.client), await listen(phone)];
  const script = await listen(phone, { authorization: `Bearer ${key}` });
  await person.client.post("/api/auth/sign-out");
  await laptop.closed;
  await phone.post(`/api/account/keys/${keyId}/revoke`);
  await script.closed;
  const { id } = await phone.post("/api/conversations", {});
  await mobile.hears({ type: "conversation.changed", conversationId: id });
  await admin.post("/api/auth/admin/ban-user", { userId: person.id });
  await mobile.closed;
  expect([laptop.heard, script.heard]).toEqual([[], []]);
});

test("the list marks what is answering, what needs the person, and what they have not read", async () => {
  const { client } = await newPerson();
  const marks = async () => (await client.get("/api/conversations")).conversations.map(({ mark }) => mark);
  const { id, path, attempts } = await due({}, client);
  expect(await marks()).toEqual([{ state: "answering", unread: false }]);
  await skipWait(id);
  (await provider.next()).text("Half").finish("limit");
  await expect.poll(marks).toEqual([{ state: "unfinished", unread: true }]);
  const [, { id: readAttemptId }] = await attempts();
  await client.post(path, { readAttemptId });
  expect(await marks()).toEqual([{ state: "unfinished", unread: false }]);

  const last = await client.post(`/api/attempts/${readAttemptId}/continue`);
  (await provider.next()).text(" and half").finish();
  await expect.poll(marks).toEqual([{ state: "finished", unread: true }]);
  await client.post(path, { readAttemptId: last.id });
  expect(await marks()).toEqual([undefined]);
});

test("a drain closes the streams, and takes no new one", async () => {
  const { closed } = await listen(admin);
  await runtime.drain(0);
  expect(await closed).toBeUndefined();
  expect((await admin.fetch("/api/activity")).status).toBe(503);
});
