import { expect, test } from "vitest";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { megabyte } from "@/lib/protocol/attachment-limits";
import { pdf } from "@/lib/testing/files";
import { openTransaction, waitingForLocks } from "@/lib/testing/locks";
import { serveRoutes } from "@/lib/testing/routes";
import { checkQuota } from "./quota";

const { databaseUrl, newPerson } = await serveRoutes();
config().settings.HOLDFAST_MAX_FILES_MB_PER_USER = 1;

const upload = (client, bytes) => client.fetch("/api/attachments?name=notes.txt", { body: "x".repeat(bytes) });

/** A file that claims `size` bytes, without the test having to send them. */
async function stored(userId, size, { sent = true, tx = db() } = {}) {
  const conversationId = sent ? (await db().conversation.create({ data: { userId } })).id : null;
  const file = { name: "old.pdf", mediaType: "application/pdf", tokens: 1, data: Buffer.from("x") };
  return tx.attachment.create({ data: { ...file, userId, conversationId, size, storedBytes: size } });
}

test("files fill a person's limit to the byte, take none of another's, and deleting a chat makes room", async () => {
  const [{ client, id }, other] = [await newPerson(), await newPerson()];
  const { conversationId } = await stored(id, megabyte - 10);
  expect((await upload(client, 10)).status).toBe(201);
  const refused = await upload(client, 1);
  expect([refused.status, (await refused.json()).error]).toEqual([
    413,
    {
      code: "too_many_files",
      message: "“notes.txt” would take your files past 1 MB. To make room, delete conversations that have files.",
    },
  ]);
  expect((await upload(other.client, 1)).status).toBe(201);
  await client.fetch(`/api/conversations/${conversationId}`, { method: "DELETE" });
  expect((await upload(client, 1)).status).toBe(201);
});

test("a small PDF that holds much text counts as its text", async () => {
  const { client, id } = await newPerson();
  const body = pdf(["word ".repeat(15).concat("\n").repeat(40)]);
  await stored(id, megabyte - body.length);
  expect((await client.fetch("/api/attachments?name=a.pdf", { body })).status).toBe(413);
  expect((await upload(client, body.length)).status).toBe(201);
});

test("an import leaves out a file that does not fit, and says why", async () => {
  const [{ client: from }, { client: to, id }] = [await newPerson(), await newPerson()];
  const [file, chat] = [await (await upload(from, 10)).json(), await from.post("/api/conversations", { title: "A" })];
  await from.ended((await from.post(`/api/conversations/${chat.id}/turns`, { text: "", attachments: [file.id] })).id);
  await stored(id, megabyte);
  const body = await (await from.fetch("/api/export")).arrayBuffer();
  expect(await (await to.fetch("/api/import", { body })).json()).toMatchObject({
    imported: 1,
    skipped: [{ title: "notes.txt", reason: expect.stringContaining("past 1 MB") }],
  });
});

test("two replicas cannot both give away the last room", async () => {
  const { id: userId } = await newPerson();
  const store = () =>
    db().$transaction((tx) =>
      checkQuota(tx, userId, "a", megabyte).then(() => stored(userId, megabyte, { sent: false, tx })),
    );
  const writes = await openTransaction(databaseUrl, 'LOCK "Attachment" IN SHARE MODE');
  const storing = Promise.allSettled([store(), store()]);
  await expect.poll(() => waitingForLocks(databaseUrl)).toBe(2);
  await writes.commit();
  expect((await storing).map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});

test("unsent files have a lower limit, which simultaneous uploads cannot pass, and sums may pass 2 GB", async () => {
  config().settings.HOLDFAST_MAX_FILES_MB_PER_USER = 5000;
  const { client, id } = await newPerson();
  for (const size of [2000 * megabyte, 2000 * megabyte]) await stored(id, size);
  await stored(id, 200 * megabyte - 30, { sent: false });
  const uploads = await Promise.all(Array.from({ length: 20 }, () => upload(client, 10)));
  expect(uploads.filter(({ ok }) => ok)).toHaveLength(3);
  expect((await (await upload(client, 1)).json()).error.code).toBe("too_many_unsent_files");
});
