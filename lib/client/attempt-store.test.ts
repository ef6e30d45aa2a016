import { expect, onTestFinished, test } from "vitest";
import type { Attempt } from "@/lib/protocol/attempt";
import { snapshotOf } from "@/lib/protocol/events";
import { openTab } from "@/lib/testing/tab";
import { AttemptStore } from "./attempt-store";

const fresh = { id: "a", status: "connecting", lastSeq: 0, text: "", toolCalls: [] } as unknown as Attempt;
const copy = (lastSeq: number, text: string): Attempt => ({ ...fresh, status: "streaming", lastSeq, text });
const delta = (seq: number, delta: string, attemptId = "a") => ({ type: "text.delta", attemptId, seq, delta });
const end = (seq: number) => ({ type: "attempt.end", attemptId: "a", seq, status: "completed", toolCalls: [] });

/** `seen` has every state that a page would have drawn. */
async function follow() {
  const tab = await openTab();
  const store = new AttemptStore(fresh);
  const seen = [store.get()];
  const leave = store.subscribe(() => seen.push(store.get()));
  onTestFinished(leave);
  const shows = (attempt: Partial<Attempt>) => expect.poll(() => store.get().attempt).toMatchObject(attempt);
  return { tab, store, seen, leave, shows };
}

const stream = (after: number) => `GET /api/attempts/a/events?after=${after}`;
const read = "GET /api/attempts/a";

/** Each step is a request that the store must make, and its answer: events and then a drop, or the attempt. */
const logs: Record<string, [request: string, answer: (object | string)[] | Attempt][]> = {
  "events that come twice": [
    [stream(0), [delta(1, "ha "), delta(1, "ha "), delta(2, "ha "), delta(1, "ha "), delta(3, "ho"), end(4)]],
  ],
  "events in the wrong order": [
    [stream(0), [delta(1, "ha "), delta(3, "ho"), delta(2, "ha ")]],
    [read, copy(3, "ha ha ho")],
    [stream(3), [end(4)]],
  ],
  "an ending after a gap": [
    [stream(0), [delta(1, "ha "), end(4)]],
    [read, { ...copy(4, "ha ha ho"), status: "completed" }],
  ],
  "a gap, and then a copy that is too old to close it": [
    [stream(0), [delta(1, "ha "), delta(3, "ho")]],
    [read, fresh],
    [read, copy(2, "ha ha ")],
    [stream(2), [delta(3, "ho"), end(4)]],
  ],
  "a cut frame, and a replay from the start": [
    [stream(0), [delta(1, "ha "), `data: ${JSON.stringify(delta(2, "cut"))}\n`]],
    [stream(1), [delta(1, "ha "), delta(2, "ha "), delta(3, "ho"), end(4)]],
  ],
  "an old snapshot, and another attempt's events": [
    [stream(0), [snapshotOf(copy(2, "ha ha ")), snapshotOf(copy(1, "ha ")), delta(3, "no", "b")]],
    [stream(2), [delta(3, "ho"), end(4), delta(5, " late")]],
  ],
};

test.each(Object.entries(logs))("the text only grows, and ends whole, through %s", async (_name, log) => {
  const { tab, seen, shows } = await follow();
  for (const [request, answer] of log) {
    const call = await tab.next();
    expect(call.line).toBe(request);
    if (Array.isArray(answer)) call.stream(...answer).drop();
    else call.reply(answer);
  }
  await shows({ status: "completed", text: "ha ha ho", lastSeq: 4 });

  const texts = seen.map(({ attempt }) => attempt.text);
  expect(texts).toEqual(texts.map((text) => "ha ha ho".slice(0, text.length)).toSorted());
  expect(seen.find(({ attempt }) => attempt.status === "completed")?.attempt.text).toBe("ha ha ho");
});

test("a reply that the stream has overtaken changes nothing", async () => {
  const { tab, store, shows } = await follow();
  (await tab.next()).stream(delta(1, "one "), delta(2, "two"));
  await shows({ text: "one two" });
  store.adopt(copy(1, "one "));
  expect(store.get().attempt).toMatchObject({ text: "one two", lastSeq: 2 });
});

test("a lost connection and a refusal change the connection, and never the attempt", async () => {
  const { tab, store, shows } = await follow();
  const first = (await tab.next()).stream(delta(1, "kept"));
  await shows({ text: "kept" });
  first.drop();
  (await tab.next()).reply({}, 503);
  const third = await tab.next();
  expect(store.get()).toMatchObject({ connection: "reconnecting", attempt: { status: "streaming", text: "kept" } });
  third.reply({}, 401);
  await expect.poll(store.get).toMatchObject({ connection: "refused", attempt: { status: "streaming", text: "kept" } });
});

test("no stream is held while the tab is hidden or nobody listens", async () => {
  const { tab, leave, shows } = await follow();
  const first = (await tab.next()).stream(delta(1, "one "));
  await shows({ text: "one " });
  tab.setHidden(true);
  await first.closed;
  tab.setHidden(false);
  const second = await tab.next();
  leave();
  await second.closed;
  expect(tab.calls.map(({ line }) => line)).toEqual([stream(0), stream(1)]);
});
