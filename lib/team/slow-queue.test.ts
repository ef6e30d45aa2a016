import { beforeEach, expect, test, vi } from "vitest";
import { searchLimits } from "@/lib/chats/search-transaction";
import { openTransaction, waitingForLocks } from "@/lib/testing/locks";
import { serveRoutes } from "@/lib/testing/routes";
import { inSlowQueue } from "./slow-queue";

vi.mock("./slow-queue", { spy: true });

const { databaseUrl, admin, newPerson } = await serveRoutes();
const { client: colleague } = await newPerson();

// So that no search ends by its time limit unless a test says so.
beforeEach(() => void Object.assign(searchLimits, { statementMs: 3_600_000 }));

const search = "/api/conversations?q=tide";
const waiting = () => waitingForLocks(databaseUrl);

/** Makes every statement on a table slow, until `commit`. */
function stall(table) {
  vi.mocked(inSlowQueue).mockClear();
  return openTransaction(databaseUrl, `LOCK "${table}"`);
}
const queued = (count) => expect.poll(() => vi.mocked(inSlowQueue).mock.calls.length).toBe(count);
async function statuses(requests) {
  const responses = await Promise.all(requests);
  await Promise.all(responses.map((response) => response.arrayBuffer()));
  return new Set(responses.map(({ status }) => status));
}

test.each([
  ["GET", search, "Turn", [200]],
  ["GET", "/api/conversations/:id/export", "Turn", [200]],
  ["GET", "/api/export", "Turn", [200]],
  ["POST", "/api/conversations/:id/share", "Share", [200]],
  ["DELETE", "/api/conversations/:id", "Turn", [200, 404]],
  ["POST", "/api/attachments?name=a.txt", "Attachment", [201]],
  ["GET", "/api/admin/audit?q=tide", "AuditEntry", [200]],
  ["GET", "/api/admin/usage", "AttemptRecord", [200]],
  ["GET", "/api/admin/usage/csv", "AttemptRecord", [200]],
  ["GET", "/api/admin/reliability", "AttemptRecord", [200]],
  ["GET", "/api/admin/reliability/csv", "AttemptRecord", [200]],
  ["GET", "/api/admin/reliability/attempts", "AttemptRecord", [200]],
])(
  "forty slow %s %s by one person hold one connection, and all are answered",
  async (method, path, table, expected) => {
    const { id } = await admin.post("/api/conversations", { title: "Tides" });
    await admin.ended((await admin.post(`/api/conversations/${id}/turns`, { text: "Hello" })).id);
    const stalled = await stall(table);
    const init = { method, body: method === "POST" ? "{}" : undefined };
    const requests = Array.from({ length: 40 }, () => admin.fetch(path.replace(":id", id), init));
    await queued(40);
    await expect.poll(waiting).toBe(1);
    expect((await colleague.fetch("/api/conversations")).status).toBe(200);
    await stalled.commit();
    expect(await statuses(requests)).toEqual(new Set(expected));
  },
);

test("many people's slow searches leave half of the pool to other requests", async () => {
  const people = await Promise.all(Array.from({ length: 11 }, () => newPerson()));
  const stalled = await stall("Turn");
  const searches = people.map(({ client }) => client.fetch(search));
  await queued(11);
  await expect.poll(waiting).toBe(5);
  expect((await colleague.fetch("/api/conversations")).status).toBe(200);
  await stalled.commit();
  expect(await statuses(searches)).toEqual(new Set([200]));
});

test("searches whose caller has left end in Postgres or never reach it, and the last one typed is answered", async () => {
  const stalled = await stall("Turn");
  const typing = new AbortController();
  const left = Promise.allSettled(Array.from({ length: 40 }, () => admin.fetch(search, { signal: typing.signal })));
  await queued(40);
  await expect.poll(waiting).toBe(1);
  typing.abort();
  await left;
  await Promise.allSettled(vi.mocked(inSlowQueue).mock.results.map(({ value }) => value));
  expect(await waiting()).toBe(0);

  const last = admin.fetch(search);
  await stalled.commit();
  expect((await last).status).toBe(200);
});

test("Postgres gives up a search that takes too long, and the person is told what to try", async () => {
  searchLimits.statementMs = 50;
  await stall("Turn");
  const response = await admin.fetch(search);
  expect([response.status, (await response.json()).error]).toEqual([
    422,
    { code: "search_too_slow", message: "This search took too long. Try longer or less common words." },
  ]);
  expect(await waiting()).toBe(0);
});
