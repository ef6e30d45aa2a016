import { expect, test } from "vitest";
import { stopAttempt } from "@/lib/attempts/commands";
import { db } from "@/lib/db/client";
import { runtime, stored, storedAs, userId, watched } from "@/lib/testing/in-process";
import { startStreaming, textOf } from "@/lib/testing/streaming";
import { SseSink } from "./sse";

const { streaming } = await startStreaming();

test("a stream resumes after any seq, and one opened on a final attempt gets its snapshot", async () => {
  const { id, exchange, lastSeq } = await streaming();
  exchange.text("two");
  await storedAs(id, { text: "one two" });
  const [resumed, beyond] = [watched(id, lastSeq), watched(id, 999)];
  await expect
    .poll(() => [...runtime.hub.subscriptions].filter((subscription) => subscription.seq === lastSeq + 1).length)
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
  await Promise.all([...reads, stopAttempt(runtime, userId, id)]);
});

test("deleting a conversation ends its provider request and its streams", async () => {
  const { id, conversationId, exchange } = await streaming();
  const events = watched(id);
  await expect
    .poll(() =>
      [...runtime.hub.subscriptions].some((subscription) => subscription.attemptId === id && subscription.seq > 0),
    )
    .toBe(true);
  await db().conversation.delete({ where: { id: conversationId } });
  await exchange.closed;
  expect(textOf(await events)).toBe("one ");
  expect(await db().event.count({ where: { attemptId: id } })).toBe(0);
});

test("a subscriber that throws is closed, and the answer goes on for the others", async () => {
  const { id, exchange, lastSeq } = await streaming();
  const faulty = new SseSink(undefined, {
    encode: () => {
      throw new Error("A bug in an encoder");
    },
  });
  await runtime.hub.subscribe(userId, id, lastSeq, faulty);
  const events = watched(id, lastSeq);
  exchange.text("two");
  await storedAs(id, { text: "one two" });
  exchange.finish();
  expect((await events).at(-1)).toMatchObject({ type: "attempt.end", status: "completed" });
  expect(faulty.closed.aborted).toBe(true);
});
