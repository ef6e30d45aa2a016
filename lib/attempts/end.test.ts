import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { query } from "@/lib/testing/database";
import { ended, runtime, stored, userId, watched } from "@/lib/testing/in-process";
import { transaction } from "@/lib/testing/locks";
import { startStreaming } from "@/lib/testing/streaming";
import { followAttempt, stopAttempt } from "./commands";
import { endAttempt } from "./end";
import { Runtime } from "./runtime";

const { provider, url, streaming, somebodyWaitsForALock } = await startStreaming();

test("an ending waits for a batch in flight, and keeps it", async () => {
  const { id, lastSeq } = await streaming();
  const inFlight = await transaction(url);
  await inFlight.query('UPDATE "Attempt" SET "lastSeq" = "lastSeq" + 1 WHERE id = $1', [id]);
  await inFlight.query('INSERT INTO "Event" VALUES ($1, $2, $3)', [
    id,
    lastSeq + 1,
    { type: "text.delta", delta: "two" },
  ]);
  const stopped = stopAttempt(runtime, userId, id);
  await somebodyWaitsForALock();
  await inFlight.query("COMMIT");
  expect(await stopped).toMatchObject({ status: "cancelled", text: "one two", lastSeq: lastSeq + 2 });
});

test("an ending's record counts the batch that it waited for, and no event is left", async () => {
  const { id, lastSeq } = await streaming();
  const inFlight = await transaction(url);
  await inFlight.query('UPDATE "Attempt" SET "lastSeq" = "lastSeq" + 1 WHERE id = $1', [id]);
  await inFlight.query('INSERT INTO "Event" VALUES ($1, $2, $3)', [
    id,
    lastSeq + 1,
    { type: "text.delta", delta: "stale" },
  ]);
  const ending = endAttempt(runtime, id, { kind: "completed" });
  await somebodyWaitsForALock();
  await inFlight.query("COMMIT");
  await ending;
  expect(await stored(id)).toMatchObject({ status: "completed", text: "one stale", lastSeq: lastSeq + 2 });
  expect(await db().attemptRecord.findMany({ where: { id } })).toMatchObject([{ characters: 9 }]);
  expect(await db().event.count({ where: { attemptId: id } })).toBe(0);
});

test("a Stop that overtakes the owner's ending stands", async () => {
  const { id, exchange } = await streaming();
  const events = watched(id);
  const stop = await transaction(url);
  await stop.query(
    `UPDATE "Attempt" SET status = 'cancelled', reason = 'stopped_by_user', text = 'one ', "ownerId" = NULL,
      "lastSeq" = "lastSeq" + 1, "endedAt" = now() WHERE id = $1`,
    [id],
  );
  const ending = endAttempt(runtime, id, { kind: "completed" });
  await somebodyWaitsForALock();
  await stop.query("COMMIT");
  await ending;
  expect(await stored(id)).toMatchObject({ status: "cancelled", text: "one " });
  expect((await events).at(-1)).toMatchObject({ type: "snapshot", attempt: { status: "cancelled" } });
  expect(await db().attemptRecord.count({ where: { id } })).toBe(0);
  await exchange.closed;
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
  await stopAttempt(runtime, userId, id);
  const retry = await followAttempt(runtime, { userId }, id, "retry");
  const fresh = (await provider.next()).text("new ");
  exchange.text("late").finish();
  fresh.text("answer").finish();
  expect(await ended(retry.id)).toMatchObject({ status: "completed", text: "new answer" });
  expect(await stored(id)).toMatchObject({ status: "cancelled", reason: "stopped_by_user", text: "one " });
});

test("the database itself refuses to change a final attempt", async () => {
  const { id } = await streaming();
  await stopAttempt(runtime, userId, id);
  for (const change of ["status = 'completed'", "text = ''", `"endedAt" = NULL, status = 'streaming'`]) {
    await expect(query(url, `UPDATE "Attempt" SET ${change} WHERE id = $1`, [id])).rejects.toThrow("is final");
  }
});
