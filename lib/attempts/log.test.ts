import { randomUUID } from "node:crypto";
import pg from "pg";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { query } from "@/e2e/support/database";
import { ask, ended, startRuntime, stored, storedAs, userId, watched } from "@/e2e/support/in-process";
import { startProvider } from "@/e2e/support/provider";
import { config } from "@/lib/config";
import { db, reservedDb } from "@/lib/db/client";
import { followAttempt, stopAttempt } from "./commands";
import { endAttempt } from "./end";
import { Lease } from "./lease";
import { maxBacklog } from "./outlet";
import { Reader } from "./reader";
import { Runtime, runtime } from "./runtime";
import { commitBatches } from "./sql/commit-batches";

const provider = await startProvider();
config().providers.push({ ...provider.model().provider, models: ["model"] });
const { url, proxy } = await startRuntime();
afterAll(provider.close);

async function streaming(text = "one ") {
  const { id, conversationId } = await ask("hi");
  const exchange = (await provider.next()).text(text);
  return { id, conversationId, exchange, ...(await storedAs(id, { text })) };
}

async function transaction() {
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query("BEGIN");
  return client;
}

const somebodyWaitsForALock = () =>
  expect
    .poll(() =>
      query(url, "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"),
    )
    .not.toEqual([]);

const textOf = (events) => events.map((event) => event.delta ?? "").join("");
const batch = (id, after, epoch = 1) => ({
  id,
  epoch,
  after,
  last: after + 1,
  events: [{ type: "text.delta", delta: "stale" }],
});

test("a delta is not shown until it is committed", async () => {
  const { id, exchange, lastSeq } = await streaming();
  const reader = new Reader(id, userId, lastSeq, (closed) => runtime().hub.remove(closed));
  runtime().hub.add(reader);
  const blocker = await transaction();
  await blocker.query('SELECT FROM "Attempt" WHERE id = $1 FOR UPDATE', [id]);
  exchange.text("two");
  await somebodyWaitsForALock();
  expect(reader.seq).toBe(lastSeq);
  await blocker.query("COMMIT");
  await expect.poll(() => reader.seq).toBe(lastSeq + 1);
  exchange.finish();
});

test("an ending waits for a batch in flight, and keeps it", async () => {
  const { id, lastSeq } = await streaming();
  const inFlight = await transaction();
  await inFlight.query('UPDATE "Attempt" SET "lastSeq" = "lastSeq" + 1 WHERE id = $1', [id]);
  await inFlight.query('INSERT INTO "Event" VALUES ($1, $2, $3)', [
    id,
    lastSeq + 1,
    { type: "text.delta", delta: "two" },
  ]);
  const stopped = stopAttempt(userId, id);
  await somebodyWaitsForALock();
  await inFlight.query("COMMIT");
  expect(await stopped).toMatchObject({ status: "cancelled", text: "one two", lastSeq: lastSeq + 2 });
});

test("an owner's ending takes no lock, and so gives way to whatever was committed after it read", async () => {
  const { id, lastSeq } = await streaming();
  const inFlight = await transaction();
  await inFlight.query('UPDATE "Attempt" SET "lastSeq" = "lastSeq" + 1 WHERE id = $1', [id]);
  await inFlight.query('INSERT INTO "Event" VALUES ($1, $2, $3)', [id, lastSeq + 1, batch(id, lastSeq).events[0]]);
  const ending = endAttempt(runtime(), id, { kind: "completed" }, { quiet: true });
  await somebodyWaitsForALock();
  await inFlight.query("COMMIT");
  expect(await ending).toMatchObject({ status: "completed", text: "one stale", lastSeq: lastSeq + 2 });
  expect(await db().attemptRecord.findMany({ where: { id } })).toMatchObject([{ characters: 9 }]);
  expect(await db().event.count({ where: { attemptId: id } })).toBe(0);
});

test("a Stop that overtakes the owner's ending stands", async () => {
  const { id, exchange } = await streaming();
  const events = watched(id);
  const stop = await transaction();
  await stop.query(
    `UPDATE "Attempt" SET status = 'cancelled', reason = 'stopped_by_user', text = 'one ', "ownerId" = NULL,
      "lastSeq" = "lastSeq" + 1, "endedAt" = now() WHERE id = $1`,
    [id],
  );
  const ending = endAttempt(runtime(), id, { kind: "completed" }, { quiet: true });
  await somebodyWaitsForALock();
  await stop.query("COMMIT");
  expect(await ending).toMatchObject({ status: "cancelled", text: "one " });
  expect((await events).at(-1)).toMatchObject({ type: "snapshot", attempt: { status: "cancelled" } });
  expect(await db().attemptRecord.count({ where: { id } })).toBe(0);
  await exchange.closed;
});

test("a commit whose answer was lost is neither repeated nor withheld", async () => {
  const { id, exchange } = await streaming();
  const events = watched(id);
  const lost = proxy.loseAnswerTo("unanswered");
  exchange.text("unanswered ");
  await lost;
  exchange.text("three").finish();
  expect(textOf(await events)).toBe("one unanswered three");
  expect(await stored(id)).toMatchObject({ status: "completed", text: "one unanswered three" });
});

test("a write applies only for the owner, under its epoch, at its seq, before the end", async () => {
  const { id, lastSeq } = await streaming();
  const owner = runtime().processId;
  expect(await commitBatches(randomUUID(), [batch(id, lastSeq)])).toEqual(new Set());
  expect(await commitBatches(owner, [batch(id, lastSeq, 2)])).toEqual(new Set());
  expect(await commitBatches(owner, [batch(id, lastSeq - 1)])).toEqual(new Set());
  const stale = { fence: { id, ownerId: owner, epoch: 0 } };
  expect(await endAttempt(runtime(), id, { kind: "completed" }, stale)).toMatchObject({ status: "streaming" });
  await stopAttempt(userId, id);
  expect(await commitBatches(owner, [batch(id, lastSeq + 1)])).toEqual(new Set());
  expect(await stored(id)).toMatchObject({ status: "cancelled", text: "one " });
});

test("an owner that is fenced out closes the provider's request, and its readers get the end", async () => {
  const { id, exchange } = await streaming();
  const events = watched(id);
  await endAttempt(new Runtime(), id, { kind: "cancelled", reason: "stopped_by_user" });
  await exchange.closed;
  expect((await events).at(-1)).toMatchObject({ type: "snapshot", attempt: { status: "cancelled", text: "one " } });
});

test("after Stop and Retry, the old attempt's late delta and terminal touch neither", async () => {
  const { id, exchange } = await streaming();
  await stopAttempt(userId, id);
  const retry = await followAttempt({ userId }, id, "retry");
  const fresh = (await provider.next()).text("new ");
  exchange.text("late").finish();
  fresh.text("answer").finish();
  expect(await ended(retry.id)).toMatchObject({ status: "completed", text: "new answer" });
  expect(await stored(id)).toMatchObject({ status: "cancelled", reason: "stopped_by_user", text: "one " });
});

test("the database itself refuses to change a final attempt", async () => {
  const { id } = await streaming();
  await stopAttempt(userId, id);
  for (const change of ["status = 'completed'", "text = ''", `"endedAt" = NULL, status = 'streaming'`]) {
    await expect(query(url, `UPDATE "Attempt" SET ${change} WHERE id = $1`, [id])).rejects.toThrow("is final");
  }
});

test("one attempt's refused row ends it as storage_error, and spares its batch", async () => {
  const [bad, good] = [await streaming(), await streaming()];
  await query(url, `ALTER TABLE "Event" ADD CHECK (data::text NOT LIKE '%poison%')`);
  const { logs } = runtime().writer;
  logs.get(bad.id).appendDelta({ type: "text.delta", delta: "poison" });
  logs.get(good.id).appendDelta({ type: "text.delta", delta: "two" });
  good.exchange.finish("limit");
  await bad.exchange.closed;
  expect(await ended(bad.id)).toMatchObject({ status: "interrupted", reason: "storage_error", text: "one " });
  expect(await ended(good.id)).toMatchObject({ status: "incomplete", text: "one two" });
});

test("an answer that ends while Postgres is away is stored whole", async () => {
  const { id, exchange } = await streaming();
  proxy.setAway(true);
  exchange.text("two ", "three").finish();
  await exchange.closed;
  proxy.setAway(false);
  await storedAs(id, { status: "completed", text: "one two three" });
});

test("a stream resumes after any seq, and one opened on a final attempt gets its snapshot", async () => {
  const { id, exchange, lastSeq } = await streaming();
  exchange.text("two");
  await storedAs(id, { text: "one two" });
  const [resumed, beyond] = [watched(id, lastSeq), watched(id, 999)];
  await expect
    .poll(
      () =>
        runtime()
          .hub.readers()
          .filter((reader) => reader.seq === lastSeq + 1).length,
    )
    .toBe(2);
  exchange.finish();
  const events = await resumed;
  expect(textOf(events)).toBe("two");
  expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => lastSeq + 1 + index));
  expect(events.at(-1)).toMatchObject({ type: "attempt.end", seq: (await stored(id)).lastSeq });
  expect((await beyond)[0]).toMatchObject({ type: "snapshot", attempt: { text: "one two" } });
  expect(await watched(id, 1)).toMatchObject([{ type: "snapshot", attempt: { status: "completed" } }]);
});

test("a read that races the end sees the text either in the log or in the row", async () => {
  const { id } = await streaming();
  const reads = Array.from({ length: 8 }, async () => {
    for (let attempt = {}; attempt.status !== "cancelled"; ) {
      attempt = await stored(id);
      expect(attempt.text).toBe("one ");
    }
  });
  await Promise.all([...reads, stopAttempt(userId, id)]);
});

test("a reader that never reads is cut off at a bounded backlog", () => {
  let closed = false;
  const reader = new Reader("a", userId, 0, () => (closed = true));
  let seq = 0;
  while (!closed) reader.offer([{ type: "text.delta", attemptId: "a", seq: ++seq, delta: "x".repeat(1000) }]);
  expect(seq).toBeLessThan(maxBacklog / 1000 + 2);
});

test("a process reaps its own strays at once, and others' only after a whole lease of its own", async () => {
  const [mine, theirs] = [await streaming(), await streaming()];
  const me = randomUUID();
  await db().attempt.update({ where: { id: mine.id }, data: { ownerId: me } });
  await db().attempt.update({ where: { id: theirs.id }, data: { ownerId: randomUUID() } });
  const reaped = [];
  await new Lease(
    me,
    () => [],
    async ({ id }) => reaped.push(id),
  ).beat();
  expect(reaped).toEqual([mine.id]);
  await storedAs(theirs.id, { status: "interrupted", reason: "server_lost", text: "one " });
});

test("deltas are committed while requests hold the whole pool", async () => {
  const { id, exchange, lastSeq } = await streaming();
  const blocker = await transaction();
  await blocker.query("SELECT pg_advisory_xact_lock(1)");
  const requests = Promise.all(Array.from({ length: 30 }, () => db().$executeRaw`SELECT pg_advisory_xact_lock(1)`));
  await somebodyWaitsForALock();
  exchange.text("two");
  await expect.poll(() => runtime().writer.logs.get(id).seq).toBe(lastSeq + 1);
  await blocker.query("COMMIT");
  await requests;
  exchange.finish();
});

test("scans are forbidden on the writer's connections, and on no other", async () => {
  expect(await reservedDb().$queryRaw`SHOW enable_seqscan`).toEqual([{ enable_seqscan: "off" }]);
  expect(await db().$queryRaw`SHOW enable_seqscan`).toEqual([{ enable_seqscan: "on" }]);
});

test("a live answer ends whole although another replica has added a column", async () => {
  const { id, exchange } = await streaming();
  await query(url, 'ALTER TABLE "Attempt" ADD COLUMN newer int');
  exchange.text("two").finish();
  expect(await ended(id)).toMatchObject({ status: "completed", text: "one two" });
});

test("deleting a conversation ends its provider request and its streams", async () => {
  const { id, conversationId, exchange } = await streaming();
  const events = watched(id);
  await expect
    .poll(() =>
      runtime()
        .hub.readers()
        .some((reader) => reader.attemptId === id && reader.seq > 0),
    )
    .toBe(true);
  await db().conversation.delete({ where: { id: conversationId } });
  await exchange.closed;
  expect(textOf(await events)).toBe("one ");
  expect(await db().event.count({ where: { attemptId: id } })).toBe(0);
});
