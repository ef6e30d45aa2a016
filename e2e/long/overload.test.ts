import { once } from "node:events";
import { get } from "node:http";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { expectRefusal, expectWhole, setStage, watch } from "../faults/stage";

const stage = await setStage();
const app = await stage.start({ HOLDFAST_MAX_LIVE_PER_USER: "2", HOLDFAST_MAX_LIVE: "3", HOLDFAST_MAX_STREAMS: "4" });
const [client, neighbour] = [await app.admin(), await app.newUser()];

async function send(sender, init) {
  const { id } = await sender.post("/api/conversations");
  return sender.fetch(`/api/conversations/${id}/turns`, { json: { text: "Hi" }, ...init });
}

test("past each limit a request is refused and stores nothing, while running answers go on", async () => {
  const answers = [await stage.begin(client), await stage.begin(client)];
  await expectRefusal(send(client), 429, "too_many_live_attempts");
  answers.push(await stage.begin(neighbour));
  await expectRefusal(send(neighbour), 503, "overloaded");

  await watch(client, answers[0].id);
  await expectRefusal(client.fetch(`/api/attempts/${answers[0].id}/events`), 503, "too_many_streams");
  await expectRefusal(send(neighbour, { headers: { accept: "text/event-stream" } }), 503, "too_many_streams");

  const huge = JSON.stringify({ text: "x".repeat(2 * 1024 * 1024) });
  expect((await send(client, { body: huge })).status).toBe(413);
  expect((await send(client, { body: new Blob([huge]).stream(), duplex: "half" })).status).toBe(413);

  expect(await app.query(`SELECT FROM "Turn"`)).toHaveLength(3);
  await Promise.all(answers.map(expectWhole));
  await expectWhole(await stage.begin(client));
});

test("a reader that never reads is cut off, slows nobody, and can resume by seq", async () => {
  const { id, exchange, watcher } = await stage.begin(client);
  const request = get(`${app.url}/api/attempts/${id}/events`, { headers: { cookie: client.cookie } });
  const [unread] = await once(request, "response");
  // JSON spends six bytes on this character, so an answer of legal length far outgrows the kernel's socket buffers.
  const piece = "\u0001".repeat(50_000);
  for (let pieces = 1; pieces <= 39; pieces++) {
    exchange.text(piece);
    await expect.poll(() => watcher.text.length, { interval: 5 }).toBe("One ".length + pieces * piece.length);
  }

  // The answer is still live, so this stream ends only because the server gave up on it.
  const frames = [...(await text(unread)).matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data));
  const early = frames.map(({ delta }) => delta ?? "").join("");
  expect(early.length).toBeLessThan(watcher.text.length);
  const resumed = await watch(client, id, frames.at(-1).seq);
  await expect.poll(() => early.length + resumed.text.length).toBe(watcher.text.length);
  await client.post(`/api/attempts/${id}/stop`);
});
