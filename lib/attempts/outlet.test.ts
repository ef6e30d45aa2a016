import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { maxBacklog, Outlet } from "./outlet";

const turn = () => new Promise(setImmediate);

test("chunks arrive once and in order, however the destination stalls", async () => {
  const steps = fc.array(fc.constantFrom("send", "send", "accept", "microtask", "turn"), { maxLength: 40 });
  const property = fc.asyncProperty(steps, fc.boolean(), async (script, slow) => {
    const outlet = new Outlet(() => {});
    const [sent, received, stalled] = [[0], [], []];
    let stalling = slow;
    outlet.send(Uint8Array.of(0));
    const write = ([byte]) => {
      received.push(byte);
      if (stalling) return new Promise((accept) => stalled.push(accept));
    };
    const piping = outlet.body.pipeTo(new WritableStream({ write }));
    for (const step of script) {
      if (step === "send") outlet.send(Uint8Array.of(sent.push(sent.length) - 1));
      else if (step === "accept") stalled.shift()?.();
      else await (step === "turn" ? turn() : null);
    }
    outlet.close();
    stalling = false;
    stalled.shift()?.();
    await piping;
    expect(received).toEqual(sent);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a destination that has stopped takes no more than the backlog", async () => {
  const outlet = new Outlet(() => {});
  void outlet.body.pipeTo(new WritableStream({ write: () => new Promise(() => {}) }));
  let chunks = 0;
  while (outlet.send(new Uint8Array(1024)) && ++chunks < 1000) await turn();
  expect(chunks).toBeLessThanOrEqual(maxBacklog / 1024 + 3);
});

test("a client that leaves cancels the body and aborts the destination", async () => {
  const [cancel, abort, leaving] = [vi.fn(), vi.fn(), new AbortController()];
  const piping = new Outlet(cancel).body.pipeTo(new WritableStream({ abort }), { signal: leaving.signal });
  leaving.abort();
  await expect(piping).rejects.toThrow("aborted");
  expect([cancel.mock.calls.length, abort.mock.calls.length]).toEqual([1, 1]);
});

test("a client that stalls and then leaves cancels the body", async () => {
  const [cancel, leaving] = [vi.fn(), new AbortController()];
  const outlet = new Outlet(cancel);
  // As Next's does: the write that was blocked ends with the socket, and any later one never does.
  const write = () => new Promise((resolve) => leaving.signal.addEventListener("abort", resolve));
  const piping = outlet.body.pipeTo(new WritableStream({ write }), { signal: leaving.signal });
  for (const byte of [1, 2, 3]) await turn().then(() => outlet.send(Uint8Array.of(byte)));
  leaving.abort();
  await expect(piping).rejects.toThrow("aborted");
  expect(cancel).toHaveBeenCalledOnce();
});

test("a destination that fails cancels the body with the next chunk", async () => {
  const cancel = vi.fn();
  const outlet = new Outlet(cancel);
  const piping = outlet.body.pipeTo(new WritableStream({ write: () => Promise.reject(new Error("broken")) }));
  outlet.send(Uint8Array.of(1));
  await turn();
  outlet.send(Uint8Array.of(2));
  await expect(piping).rejects.toThrow("broken");
  expect(cancel).toHaveBeenCalledOnce();
});
