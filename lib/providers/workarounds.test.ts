import { expect, test } from "vitest";
import { providerForFile, readStream, runRound } from "@/lib/testing/round";
import { describeError } from "./problems";
import { offeredSchema } from "./tool-schema";

const provider = await providerForFile();
const user = (text) => ({ role: "user", text });
const call = { id: "c1", name: "look", arguments: "{}", result: "ok", isError: false };
const chunk = (choice, more = {}) => ({ choices: [{ index: 0, delta: {}, ...choice }], ...more });

/** A server that refuses each request for which `refusal` gives words. Gives a model of its own on it. */
function strictServer(api, id, refusal) {
  provider.requests.length = 0;
  provider.onRequest((exchange) => {
    const message = refusal(exchange.body);
    if (message) exchange.reply(400, { error: { message } });
    else exchange.text("Fine").finish();
  });
  return { ...provider.model(api), id };
}

test("a model that takes no system message gets it in the first user message, and is refused only once", async () => {
  const model = strictServer(
    "chat",
    "gemma",
    ({ messages }) => messages[0].role === "system" && "Developer instruction is not enabled for it",
  );
  for (const _time of [1, 2]) {
    expect(await runRound(model, { system: "Be brief." })).toMatchObject({
      status: "completed",
      diagnostics: { workarounds: ["system_as_user"] },
    });
  }
  expect(provider.requests).toHaveLength(3);
  expect(provider.requests[2].body.messages).toEqual([{ role: "user", content: "Be brief.\n\nhi" }]);
});

test("a server that demands earlier reasoning gets what there is, and an empty one for the rest", async () => {
  const lacks = (message) => message.role === "assistant" && !("reasoning_content" in message);
  const model = strictServer(
    "chat",
    "deep",
    ({ messages }) =>
      messages.some(lacks) && "The `reasoning_content` in the thinking mode must be passed back to the API.",
  );
  const thought = { role: "assistant", text: "", calls: [call], providerItems: { reasoning_content: "hm" } };
  const messages = [user("a"), { role: "assistant", text: "b", calls: [] }, user("c"), thought];
  expect((await runRound(model, { messages })).status).toBe("completed");
  expect(provider.requests[1].body.messages.map((message) => message.reasoning_content)).toEqual([
    undefined,
    "",
    undefined,
    "hm",
    undefined,
  ]);
});

test("thinking that is bound to another conversation is dropped for that request alone", async () => {
  const model = strictServer(
    "anthropic",
    "claude",
    ({ system, messages }) =>
      system !== "Old" &&
      messages[1].content[0].type === "thinking" &&
      "The block is bound to a different conversation.",
  );
  const providerItems = [{ type: "thinking", thinking: "hm", signature: "s" }];
  const messages = [user("a"), { role: "assistant", text: "", calls: [call], providerItems }, user("b")];
  expect(await runRound(model, { system: "New", messages })).toMatchObject({
    status: "completed",
    diagnostics: { workarounds: ["thinking_dropped"] },
  });
  await runRound(model, { system: "Old", messages });
  expect(provider.requests.map(({ body }) => body.messages[1].content[0].type)).toEqual([
    "thinking",
    "tool_use",
    "thinking",
  ]);
});

test("a workaround that does not help is tried once", async () => {
  const model = strictServer("chat", "stubborn", () => "System role not supported");
  expect(await runRound(model)).toMatchObject({
    status: "failed_before_output",
    diagnostics: { problem: "bad_request" },
  });
  expect(provider.requests).toHaveLength(2);
});

test.each([
  ["the harbour wall ", 4096, true],
  ["the harbour wall ", 9000, undefined],
  ["the harbour wall ", 0, undefined],
  ["Северная гавань ", 7000, undefined],
  ["北边的码头，", 6000, undefined],
  ["北边的码头，", 2048, true],
  [`a${" ".repeat(60)}`, 6000, undefined],
  ["a windowful ", 128_000, true],
])("%j 3,000 times, counted as %i tokens, was cut: %s", async (words, prompt_tokens, truncated) => {
  const frames = [
    chunk({ delta: { content: "Hi" }, finish_reason: "stop" }, { usage: { prompt_tokens, completion_tokens: 1 } }),
  ];
  provider.onRequest((exchange) => exchange.raw(`data: ${JSON.stringify(frames[0])}\n\n`).end());
  const { diagnostics } = await runRound(provider.model("chat"), { messages: [user(words.repeat(3000))] });
  expect(diagnostics.inputTruncated).toBe(truncated);
});

test("`eos` is a normal end, and reasoning that only the total has is counted", () => {
  const usage = { prompt_tokens: 10, completion_tokens: 2, total_tokens: 50 };
  expect(
    readStream("chat", chunk({ delta: { content: "Oslo" } }), chunk({ finish_reason: "eos" }, { usage })),
  ).toMatchObject({
    status: "completed",
    diagnostics: { usage: { inputTokens: 10, outputTokens: 40 } },
  });
});

test("a request too large for a minute's limit is too long, and a gateway's error gives its provider's cause", () => {
  const tooLarge = {
    message: "Request too large for m on tokens per min (TPM): Limit 900",
    code: "rate_limit_exceeded",
  };
  for (const status of [413, 429]) expect(describeError({ error: tooLarge }, status).problem).toBe("context_too_long");
  const metadata = { raw: JSON.stringify({ error: { message: "The prompt is too long." } }) };
  expect(describeError({ error: { message: "Provider returned error", metadata } }, 400)).toEqual({
    problem: "context_too_long",
    message: "Provider returned error: The prompt is too long.",
  });
});

test("a tool's schema is offered with no choice at its top, and nothing that lacks `properties` or `items`", () => {
  const oneOf = [{ properties: { id: { type: "string" } }, required: ["id"] }, { required: ["tags"] }];
  const properties = {
    tags: { type: ["array", "null"] },
    rows: { type: "array", items: { type: "object" } },
    oneOf: { type: "string" },
  };
  expect(offeredSchema({ properties, oneOf })).toEqual({
    type: "object",
    description: expect.stringContaining('"required":["tags"]'),
    properties: {
      id: { type: "string" },
      tags: { type: ["array", "null"], items: {} },
      rows: { type: "array", items: { type: "object", properties: {} } },
      oneOf: { type: "string" },
    },
  });
});
