import { randomUUID } from "node:crypto";
import { subscribe } from "node:diagnostics_channel";
import type { Socket } from "node:net";
import { expect, test } from "vitest";
import { ended, runtime, storedAs, userId } from "@/lib/testing/in-process";
import { runRound } from "@/lib/testing/round";
import { startStreaming } from "@/lib/testing/streaming";

const { provider, proxy, streaming } = await startStreaming();

let socket: Socket;
subscribe("undici:client:sendHeaders", (message) => {
  socket = message.socket;
});

/** A round that has read "one ", and reads no further until `release` is called. */
async function heldRound() {
  let release = () => {};
  const gate = new Promise((resolve) => (release = resolve));
  const reads = [""];
  const onDelta = ({ delta }) => reads.push(reads.pop() + delta);
  const ready = () => reads.push("") && gate;
  const round = runRound(provider.model(), {}, { onDelta, ready });
  const exchange = await provider.next();
  exchange.raw([...exchange.writer.start(), ...exchange.writer.text("one ")].join(""));
  await expect.poll(() => reads[0]).toBe("one ");
  const text = (delta) => exchange.raw(...exchange.writer.text(delta));
  return { round, exchange, text, reads, release };
}

/** On another socket. One that was listening would have been read meanwhile. */
const roundTrip = () => fetch(`${provider.baseUrl}/models`).then((response) => response.text());

test("deltas that come while nobody reads stay with the system, and are then read together", async () => {
  const { round, exchange, text, reads, release } = await heldRound();
  const paused = socket;
  const before = paused.bytesRead;
  for (const delta of ["two ", "three "]) await roundTrip(text(delta));
  expect(paused.bytesRead).toBe(before);
  release();
  await expect.poll(() => reads[1]).toBe("two three ");
  exchange.raw(...exchange.writer.end("completed")).end();
  expect(await round).toMatchObject({ status: "completed", text: "one two three " });
});

test("a connection that is dropped while it is paused loses none of its text", async () => {
  const { round, exchange, text, release } = await heldRound();
  text("two");
  exchange.destroy();
  await exchange.closed;
  release();
  expect(await round).toMatchObject({ status: "interrupted", reason: "connection_lost", text: "one two" });
});

test("a connection is not left paused once its answer has ended, and serves the next", async () => {
  const first = await streaming();
  const connections = provider.connections();
  first.exchange.text("two").finish();
  await ended(first.id);
  const second = await streaming();
  expect(provider.connections()).toBe(connections);
  second.exchange.finish();
  await ended(second.id);
});

test("under load, a provider is read to its end while a commit is stuck", async () => {
  const idle = Array.from({ length: 400 }, () => runtime.writer.open({ id: randomUUID(), epoch: 1 }, userId, 0));
  const { id, exchange } = await streaming();
  const read = socket;
  proxy.setUnavailable(true);
  for (const delta of ["two ", "three "]) {
    const before = read.bytesRead;
    exchange.text(delta);
    await expect.poll(() => read.bytesRead).toBeGreaterThan(before);
  }
  exchange.finish();
  await expect.poll(() => runtime.writer.logs.get(id).diagnostics.terminalType).toBe("response.completed");
  proxy.setUnavailable(false);
  await storedAs(id, { status: "completed", text: "one two three " });
  for (const log of idle) runtime.writer.remove(log);
});
