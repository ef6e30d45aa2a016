import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { serveRoutes } from "@/lib/testing/routes";

const { newPerson } = await serveRoutes();
const { client: reader } = await newPerson();

/** A shared conversation whose answer made one tool call, in the state given. */
async function shared(state = "unknown") {
  const { client } = await newPerson();
  const { id: attemptId } = await client.ended((await client.ask("Hello")).id);
  const { conversationId } = await db().attempt.findUniqueOrThrow({ where: { id: attemptId } });
  const names = { name: "pay", toolId: "pay", providerCallId: "call", idempotencyKey: "key" };
  const place = { id: crypto.randomUUID(), attemptId, round: 0, position: 0, textOffset: 0 };
  const data = { ...names, ...place, arguments: "{}", whole: true, sideEffects: true, state };
  const call = await db().toolCall.create({ data });
  const path = `/api/conversations/${conversationId}`;
  const { share } = await client.post(`${path}/share`);
  return { client, path, call, read: () => reader.get(`/api/shared/${share.id}`) };
}

test.each([
  ["a new title", ({ client, path }) => client.post(path, { title: "Later" })],
  ["the owner's new name", ({ client }) => client.post("/api/auth/update-user", { name: "Later" })],
  [
    "a tool's late result",
    ({ call }) => db().toolCall.update({ where: { id: call.id }, data: { state: "succeeded", result: "Later" } }),
  ],
])("%s reaches a link's readers only when the link is updated", async (_change, change) => {
  const link = await shared();
  const { client, path, read } = link;
  const isCurrent = async () => (await client.get(`${path}/share`)).share.current;
  const before = await read();
  expect(await isCurrent()).toBe(true);

  await change(link);
  expect(await read()).toEqual(before);
  expect(await isCurrent()).toBe(false);

  await client.post(`${path}/share`);
  expect(JSON.stringify(await read())).toContain('"Later"');
  expect(await isCurrent()).toBe(true);
});

test("a call that was being run again is shared as unknown, not as running for ever", async () => {
  const { turns } = await (await shared("started")).read();
  expect(turns[0].attempts[0].toolCalls).toMatchObject([{ name: "pay", state: "unknown" }]);
});
