import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { maxBacklog, SseSink } from "./sse";
import { Subscription } from "./subscription";

const turn = () => new Promise(setImmediate);
const delta = (seq, text = "x") => ({ type: "text.delta", attemptId: "a", seq, delta: text });
const seqsIn = (text) => [...text.matchAll(/^id: (\d+)$/gm)].map(([, seq]) => Number(seq));

test("frames arrive once and in order, however the destination stalls", async () => {
  const steps = fc.array(fc.constantFrom("send", "send", "accept", "microtask", "turn"), { maxLength: 40 });
  const property = fc.asyncProperty(steps, fc.boolean(), async (script, slow) => {
    const sink = new SseSink();
    const [sent, stalled] = [[], []];
    let [stalling, received] = [slow, ""];
    const write = (bytes) => {
      received += bytes;
      if (stalling) return new Promise((accept) => stalled.push(accept));
    };
    const piping = sink.body.pipeTo(new WritableStream({ write }));
    for (const step of script) {
      if (step === "send") sink.send([delta(sent.push(sent.length + 1))]);
      else if (step === "accept") stalled.shift()?.();
      else await (step === "turn" ? turn() : null);
    }
    sink.close();
    stalling = false;
    stalled.shift()?.();
    await piping;
    expect(seqsIn(received)).toEqual(sent);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a subscription passes on each seq once and in order, and knows when it has missed one", () => {
  const sent = [];
  const subscription = new Subscription("a", "person", 1, { send: (events) => sent.push(...events) });
  subscription.offer([delta(1), delta(2), delta(4)]);
  expect(subscription.behind).toBe(true);
  subscription.offer([delta(2), delta(3), delta(4)]);
  expect([sent.map(({ seq }) => seq), subscription.behind]).toEqual([[2, 3, 4], false]);
});

test.for(["never reads", "has stopped reading"])("a client that %s is cut off at a bounded backlog", async (client) => {
  const sink = new SseSink();
  if (client !== "never reads") void sink.body.pipeTo(new WritableStream({ write: () => new Promise(() => {}) }));
  let seq = 0;
  while (!sink.closed.aborted && seq < 1000) await turn().then(() => sink.send([delta(++seq, "x".repeat(1000))]));
  expect(seq).toBeLessThan(maxBacklog / 1000 + 2);
});

test("a client that leaves closes the sink and aborts the destination", async () => {
  const [sink, abort, leaving] = [new SseSink(), vi.fn(), new AbortController()];
  const piping = sink.body.pipeTo(new WritableStream({ abort }), { signal: leaving.signal });
  leaving.abort();
  await expect(piping).rejects.toThrow("aborted");
  expect([sink.closed.aborted, abort.mock.calls.length]).toEqual([true, 1]);
});

test("a client that stalls and then leaves closes the sink", async () => {
  const leaving = new AbortController();
  const sink = new SseSink(leaving.signal);
  // As Next's does: the write that was blocked ends with the socket, and any later one never does.
  const write = () => new Promise((resolve) => leaving.signal.addEventListener("abort", resolve));
  sink.body.pipeTo(new WritableStream({ write }), { signal: leaving.signal }).catch(() => {});
  for (const seq of [1, 2, 3]) await turn().then(() => sink.send([delta(seq)]));
  leaving.abort();
  expect(sink.closed.aborted).toBe(true);
});

test("a destination that fails closes the sink", async () => {
  const sink = new SseSink();
  const piping = sink.body.pipeTo(new WritableStream({ write: () => Promise.reject(new Error("broken")) }));
  await expect(piping).rejects.toThrow("broken");
  expect(sink.closed.aborted).toBe(true);
});
