import { randomUUID } from "node:crypto";
import { afterAll, expect, test, vi } from "vitest";
import { ask, ended, startRuntime, storedAs, userId, watched } from "@/e2e/support/in-process";
import { startProvider } from "@/e2e/support/provider";
import { config } from "@/lib/config";
import { runtime } from "./runtime";

const provider = await startProvider();
config().providers.push({ ...provider.model().provider, models: ["model"] });
const { proxy } = await startRuntime();
afterAll(provider.close);

// Silent attempts are load enough for the longest rest, in several turns.
const { writer } = runtime();
for (let count = 0; count < 400; count++) writer.open({ id: randomUUID(), ownerId: randomUUID(), epoch: 1 }, userId, 0);

async function streaming() {
  const { id } = await ask("hi");
  const exchange = (await provider.next()).text("one ");
  await storedAs(id, { text: "one " });
  return { id, exchange, log: writer.logs.get(id) };
}

/** Resolves once the writer has next paused the socket. */
function paused(socket) {
  return new Promise((resolve) => {
    const pause = vi.spyOn(socket, "pause").mockImplementation(() => {
      pause.mockRestore();
      resolve(socket.pause());
    });
  });
}

test("deltas that come while an attempt rests are read together, and make one event", async () => {
  const { id, exchange, log } = await streaming();
  const events = watched(id, log.seq);
  const socket = log.source;
  const resting = paused(socket);
  exchange.text("two ");
  await resting;
  const [before, resume] = [socket.bytesRead, vi.spyOn(socket, "resume").mockImplementation(() => {})];
  for (const delta of ["three ", "four "]) {
    exchange.text(delta);
    // A round trip on another socket, in which a socket that was listening would have been read.
    await storedAs(id, { text: "one two " });
  }
  expect(socket.bytesRead).toBe(before);
  await expect.poll(() => resume.mock.calls.length).toBeGreaterThan(0);
  resume.mockRestore();
  socket.resume();
  exchange.finish();
  expect((await events).flatMap(({ delta }) => delta ?? [])).toEqual(["two ", "three four "]);
});

test("a connection that is dropped while it rests loses none of its text", async () => {
  const { id, exchange, log } = await streaming();
  const resting = paused(log.source);
  exchange.text("two ");
  await resting;
  exchange.text("three").destroy();
  expect(await ended(id)).toMatchObject({ status: "interrupted", reason: "connection_lost", text: "one two three" });
});

test("a connection is not paused once its answer has ended, since it may serve the next", async () => {
  const { id, exchange, log } = await streaming();
  const pause = vi.spyOn(log.source, "pause");
  exchange.text("two").finish();
  await ended(id);
  expect(pause).not.toHaveBeenCalled();
});

test("a provider is read to its end while a commit is stuck", async () => {
  const { id, exchange, log } = await streaming();
  const resting = paused(log.source);
  proxy.setAway(true);
  exchange.text("two ");
  await resting;
  exchange.text("three").finish();
  await expect.poll(() => log.source).toBeUndefined();
  proxy.setAway(false);
  await storedAs(id, { status: "completed", text: "one two three" });
});
