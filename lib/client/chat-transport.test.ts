import { Chat } from "@ai-sdk/react";
import { expect, test } from "vitest";
import { config } from "@/lib/config";
import { providerForFile } from "@/lib/testing/round";
import { serveRoutes } from "@/lib/testing/routes";
import { HoldfastTransport } from ".";

const { url, admin } = await serveRoutes();
const provider = await providerForFile();
config().providers.push(provider.model("responses", { models: ["model"] }).provider);
const { key } = await admin.post("/api/account/keys", { name: "App" });
const transport = new HoldfastTransport({ baseUrl: `${url}/`, headers: { authorization: `Bearer ${key}` } });

async function open(given?) {
  const id = given ?? (await admin.post("/api/conversations", { title: "Test" })).id;
  const reasons = [];
  const onFinish = ({ finishReason }) => reasons.push(finishReason);
  return Object.assign(new Chat({ id, transport, messages: await transport.loadMessages(id), onFinish }), { reasons });
}

const texts = ({ messages }) => messages.map(({ parts }) => parts.map(({ text }) => text).join("|"));

async function answer(sending, write) {
  const exchange = await provider.next();
  write(exchange);
  await sending;
  return exchange.body.input.map(({ content }) => content);
}

test.each([
  ["completed", (exchange) => exchange.finish(), "ready", "stop"],
  ["incomplete", (exchange) => exchange.finish("limit"), "ready", "length"],
  ["interrupted", (exchange) => exchange.end(), "error", undefined],
])(
  "an answer that is %s keeps its text and says so, also when it is loaded again",
  async (status, end, state, reason) => {
    const chat = await open();
    await answer(chat.sendMessage({ text: "Hello" }), (exchange) => end(exchange.reasoning("Hm").text("One", " two")));
    expect([chat.status, chat.reasons]).toEqual([state, [reason]]);
    for (const copy of [chat, await open(chat.id)]) {
      expect([texts(copy), copy.lastMessage.metadata.status]).toEqual([["Hello", "Hm|One two"], status]);
    }
  },
);

test("leaving does not stop the answer, coming back resumes it, and Stop ends it", async () => {
  const left = await open();
  void left.sendMessage({ text: "Hello" });
  const exchange = (await provider.next()).text("One");
  await expect.poll(() => texts(left)).toEqual(["Hello", "One"]);
  await left.stop();

  const back = await open(left.id);
  exchange.text(" two");
  const resumed = back.resumeStream();
  await expect.poll(() => texts(back)).toEqual(["Hello", "One two"]);
  await transport.stop(back.id);
  await Promise.all([resumed, exchange.closed]);
  expect([texts(back), back.lastMessage.metadata.status, back.reasons]).toEqual([
    ["Hello", "One two"],
    "cancelled",
    ["other"],
  ]);
});

test("the model is given what the page shows, after a retry and after an edit", async () => {
  const chat = await open();
  const say = (text) => (exchange) => exchange.text(text).finish();
  await answer(chat.sendMessage({ text: "A" }), say("a"));
  await answer(chat.sendMessage({ text: "B" }), say("b"));
  expect(await answer(chat.regenerate(), say("b again"))).toEqual(["A", "a", "B"]);
  expect(await answer(chat.sendMessage({ text: "C", messageId: chat.messages[2].id }), say("c"))).toEqual([
    "A",
    "a",
    "C",
  ]);
  expect(await answer(chat.sendMessage({ text: "D", messageId: chat.messages[0].id }), say("d"))).toEqual(["D"]);
  expect(texts(await open(chat.id))).toEqual(texts(chat));
});

test("a page that is out of date cannot send", async () => {
  const chat = await open();
  const stale = await open(chat.id);
  await answer(chat.sendMessage({ text: "A" }), (exchange) => exchange.text("a").finish());
  await stale.sendMessage({ text: "B" });
  expect(stale.error).toMatchObject({ code: "conversation_changed" });
});
