import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { stopAttempt } from "@/lib/attempts/commands";
import { endAttempt } from "@/lib/attempts/end";
import { db, reservedDb } from "@/lib/db/client";
import { SseSink } from "@/lib/stream/sse";
import { query } from "@/lib/testing/database";
import { ended, runtime, stored, userId, watched } from "@/lib/testing/in-process";
import { transaction } from "@/lib/testing/locks";
import { startStreaming, textOf } from "@/lib/testing/streaming";
import { commitBatches } from "./commit-batches";

const { url, proxy, streaming, somebodyWaitsForALock } = await startStreaming();

const batch = (id, after, epoch = 1) => ({
  id,
  epoch,
  after,
  last: after + 1,
  events: [{ type: "text.delta", delta: "stale" }],
});

test("a delta is not shown until it is committed", async () => {
  const { id, exchange, lastSeq } = await streaming();
  await runtime.hub.subscribe(userId, id, lastSeq, new SseSink());
  const [subscription] = runtime.hub.subscriptions;
  const blocker = await transaction(url);
  await blocker.query('SELECT FROM "Attempt" WHERE id = $1 FOR UPDATE', [id]);
  exchange.text("two");
  await somebodyWaitsForALock();
  expect(subscription.seq).toBe(lastSeq);
  await blocker.query("COMMIT");
  await expect.poll(() => subscription.seq).toBe(lastSeq + 1);
  exchange.finish();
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
  const owner = runtime.processId;
  expect(await commitBatches(randomUUID(), [batch(id, lastSeq)])).toEqual(new Set());
  expect(await commitBatches(owner, [batch(id, lastSeq, 2)])).toEqual(new Set());
  expect(await commitBatches(owner, [batch(id, lastSeq - 1)])).toEqual(new Set());
  const stale = { fence: { id, ownerId: owner, epoch: 0 } };
  await endAttempt(runtime, id, { kind: "completed" }, stale);
  expect(await stored(id)).toMatchObject({ status: "streaming" });
  await stopAttempt(runtime, userId, id);
  expect(await commitBatches(owner, [batch(id, lastSeq + 1)])).toEqual(new Set());
  expect(await stored(id)).toMatchObject({ status: "cancelled", text: "one " });
});

test("one attempt's refused row ends it as storage_error, and spares its batch", async () => {
  const [bad, good] = [await streaming(), await streaming()];
  await query(url, `ALTER TABLE "Event" ADD CHECK (data::text NOT LIKE '%poison%')`);
  const { logs } = runtime.writer;
  logs.get(bad.id).appendDelta({ type: "text.delta", delta: "poison" });
  logs.get(good.id).appendDelta({ type: "text.delta", delta: "two" });
  good.exchange.finish("limit");
  await bad.exchange.closed;
  expect(await ended(bad.id)).toMatchObject({ status: "interrupted", reason: "storage_error", text: "one " });
  expect(await ended(good.id)).toMatchObject({ status: "incomplete", text: "one two" });
});

test("deltas are committed while requests hold the whole pool", async () => {
  const { id, exchange, lastSeq } = await streaming();
  const blocker = await transaction(url);
  await blocker.query("SELECT pg_advisory_xact_lock(1)");
  const requests = Promise.all(Array.from({ length: 30 }, () => db().$executeRaw`SELECT pg_advisory_xact_lock(1)`));
  await somebodyWaitsForALock();
  exchange.text("two");
  await expect.poll(() => runtime.writer.logs.get(id).seq).toBe(lastSeq + 1);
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
