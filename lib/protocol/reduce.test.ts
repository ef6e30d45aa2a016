import fc from "fast-check";
import { expect, test } from "vitest";
import { snapshotOf } from "./events";
import { reduce } from "./reduce";
import { isFinal } from "./status";

const fresh = {
  id: "a",
  turnId: "t",
  kind: "initial",
  continuesId: null,
  model: "m",
  createdAt: "",
  structured: null,
  status: "connecting",
  reason: null,
  outcome: null,
  lastSeq: 0,
  actions: ["stop"],
  diagnostics: {},
  text: "",
  reasoning: "",
  refusal: "",
  toolCalls: [],
};
const delta = (seq, delta, attemptId = "a") => ({ type: "text.delta", attemptId, seq, delta });
const end = (seq, status = "completed", attemptId = "a") => ({ ...fresh, type: "attempt.end", attemptId, seq, status });
const play = (...events) => events.reduce(reduce, fresh);

test("events are told apart by seq, never by their text", () => {
  expect(play(...[1, 2, 1, 2, 3].map((seq) => delta(seq, "ha "))).text).toBe("ha ha ha ");
});

test("a late delta and terminal of an old attempt change nothing", () => {
  const state = play(delta(1, "new"), delta(2, " old", "b"), end(2, "completed", "b"));
  expect(state).toMatchObject({ text: "new", status: "streaming", lastSeq: 1 });
});

test("nothing after a final status is applied", () => {
  const state = play(
    delta(1, "kept"),
    end(2, "cancelled"),
    delta(3, " late"),
    end(3),
    snapshotOf({ ...fresh, lastSeq: 9 }),
  );
  expect(state).toMatchObject({ text: "kept", status: "cancelled", lastSeq: 2 });
});

test("a late completed event does not hide a gap", () => {
  const state = play(delta(1, "one"), delta(3, "three"), delta(2, "two"), end(3));
  expect(state).toMatchObject({ text: "one", status: "streaming", gap: true });
  expect(play(delta(1, "one"), end(3))).toMatchObject({ status: "streaming", gap: true });
});

test("a snapshot heals a gap, and an older one takes no text away", () => {
  const snapshot = (lastSeq, text) => snapshotOf({ ...fresh, status: "streaming", lastSeq, text });
  const state = play(delta(1, "a"), delta(3, "c"), snapshot(3, "abc"), delta(4, "d"), snapshot(2, "ab"));
  expect(state).toMatchObject({ text: "abcd", lastSeq: 4 });
  expect(state.gap).toBeUndefined();
});

test("an unknown type is skipped, and its number counts", () => {
  expect(play({ type: "new.thing", attemptId: "a", seq: 1 }, delta(2, "x"))).toMatchObject({ text: "x", lastSeq: 2 });
});

test("in any order of delivery, text is a growing prefix and a final status never changes", () => {
  const deliveries = fc.tuple(
    fc.array(fc.string({ minLength: 1 }), { maxLength: 6 }),
    fc.array(fc.nat(), { maxLength: 30, size: "max" }),
  );
  fc.assert(
    fc.property(deliveries, ([words, picks]) => {
      const log = [...words.map((word, index) => delta(index + 1, word)), end(words.length + 1)];
      const snapshots = log.map((_, index) => snapshotOf(play(...log.slice(0, index + 1))));
      const pool = [...log, ...log, ...snapshots, delta(1, "foreign", "b"), end(1, "interrupted", "b")];
      let state = fresh;
      for (const pick of picks) {
        const next = reduce(state, pool[pick % pool.length]);
        expect(next.text.startsWith(state.text) && words.join("").startsWith(next.text)).toBe(true);
        if (isFinal(state.status)) expect(next.status).toBe(state.status);
        if (next.status === "completed") expect(next.text).toBe(words.join(""));
        state = next;
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});
