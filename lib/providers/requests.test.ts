import { Readable } from "node:stream";
import { expect, test, vi } from "vitest";
import { apis, providerForFile, runRound } from "@/lib/testing/round";
import { frame } from "@/lib/wire/frame";
import { clientFor } from "./client";
import { dialects } from "./dialects";

const provider = await providerForFile();
const user = (text, images?) => ({ role: "user", text, images });
const call = { id: "call00001", name: "f", arguments: '{"a":1}', result: "done", isError: false };
const tool = { name: "f", description: "Does f.", parameters: { type: "object", properties: {} } };
const closed = { type: "object", properties: { a: { type: "string" } }, required: ["a"], additionalProperties: false };

async function sent(api, request = {}, settings = {}, apiKey?) {
  const model = provider.model(api, settings);
  model.provider.apiKey = apiKey;
  const round = runRound(model, request);
  const exchange = await provider.next();
  exchange.finish();
  await round;
  return exchange;
}

const image = { mediaType: "image/png", data: Uint8Array.of(1, 2, 3) };
const url = "data:image/png;base64,AQID";
const everything = {
  system: "Be brief.",
  messages: [user("look", [image]), { role: "assistant", text: "", calls: [call] }, user("go on")],
  tools: [tool],
  schema: closed,
};
const system = expect.stringMatching(/^Be brief\.\n\n.*JSON Schema:\n\{"type"/);

test("a Responses request stores nothing, and carries images, calls, tools and the schema", async () => {
  expect((await sent("responses", everything, { maxOutputTokens: 99 })).body).toEqual({
    model: "model",
    stream: true,
    store: false,
    max_output_tokens: 99,
    instructions: system,
    input: [
      {
        role: "user",
        content: [
          { type: "input_image", image_url: url, detail: "auto" },
          { type: "input_text", text: "look" },
        ],
      },
      { type: "function_call", call_id: "call00001", name: "f", arguments: '{"a":1}' },
      { type: "function_call_output", call_id: "call00001", output: "done" },
      { role: "user", content: "go on" },
    ],
    tools: [{ type: "function", ...tool, strict: false }],
    text: { format: { type: "json_schema", name: "answer", schema: closed, strict: true } },
  });
});

test("a chat request carries them too, and never puts a user message straight after a tool's", async () => {
  expect((await sent("chat", everything, { maxOutputTokens: 99 })).body).toEqual({
    model: "model",
    stream: true,
    stream_options: { include_usage: true },
    max_tokens: 99,
    messages: [
      { role: "system", content: system },
      {
        role: "user",
        content: [
          { type: "image_url", image_url: { url } },
          { type: "text", text: "look" },
        ],
      },
      {
        role: "assistant",
        content: null,
        tool_calls: [{ id: "call00001", type: "function", function: { name: "f", arguments: '{"a":1}' } }],
      },
      { role: "tool", tool_call_id: "call00001", content: "done" },
      { role: "assistant", content: expect.any(String) },
      { role: "user", content: "go on" },
    ],
    tools: [{ type: "function", function: tool }],
    response_format: { type: "json_schema", json_schema: { name: "answer", schema: closed, strict: true } },
  });
});

test("an Anthropic request carries them too, with a limit and alternating turns", async () => {
  expect((await sent("anthropic", everything)).body).toEqual({
    model: "model",
    stream: true,
    max_tokens: 8192,
    system,
    messages: [
      {
        role: "user",
        content: [
          { type: "image", source: { type: "base64", media_type: "image/png", data: "AQID" } },
          { type: "text", text: "look" },
        ],
      },
      { role: "assistant", content: [{ type: "tool_use", id: "call00001", name: "f", input: { a: 1 } }] },
      {
        role: "user",
        content: [
          { type: "tool_result", tool_use_id: "call00001", content: "done", is_error: false },
          { type: "text", text: "go on" },
        ],
      },
    ],
    tools: [{ name: "f", description: "Does f.", input_schema: { type: "object", properties: {} } }],
    output_config: { format: { type: "json_schema", schema: closed } },
  });
});

test("a schema that a provider would refuse to enforce is asked for, not enforced", async () => {
  const schema = { ...closed, required: [] };
  expect((await sent("chat", { schema })).body.response_format.json_schema.strict).toBe(false);
  const { body } = await sent("anthropic", { schema });
  expect([body.output_config, body.system]).toEqual([undefined, expect.stringContaining(JSON.stringify(schema))]);
});

test("settings remove the fields that a server refuses, and add its own", async () => {
  const settings = {
    tools: false,
    nativeSchema: false,
    streamUsage: false,
    extraBody: { temperature: 0, stream: false },
  };
  const { body } = await sent("chat", everything, settings);
  expect(body).toEqual({ model: "model", stream: true, temperature: 0, messages: expect.any(Array) });
});

test("OpenAI's own chat endpoint gets its limit field, and is asked not to store", () => {
  const model = provider.model("chat", { baseUrl: "https://api.openai.com/v1", maxOutputTokens: 5 });
  expect(dialects.chat.body({ model, messages: [], tools: [] })).toMatchObject({
    store: false,
    max_completion_tokens: 5,
  });
});

const opaque = {
  responses: [
    { type: "response.output_item.done", item: { type: "reasoning", id: "bare" } },
    { type: "response.output_item.done", item: { type: "reasoning", id: "rs", encrypted_content: "SIGNED" } },
    { type: "response.output_item.done", item: { type: "function_call", call_id: "c0", name: "f", arguments: "{}" } },
    { type: "response.output_item.done", item: { type: "reasoning", id: "trailing", encrypted_content: "x" } },
    { type: "response.completed" },
  ],
  chat: [
    {
      choices: [
        { delta: { reasoning_content: "h", reasoning_details: [{ type: "reasoning.text", index: 0, text: "h" }] } },
      ],
    },
    {
      choices: [
        {
          delta: {
            reasoning_content: "m",
            reasoning_details: [{ type: "reasoning.text", index: 0, text: "m", signature: "SIGNED" }],
          },
        },
      ],
    },
    { choices: [{ delta: { tool_calls: [{ id: "c0", function: { name: "f", arguments: "{}" } }] } }] },
    { choices: [{ delta: { tool_calls: [{ extra_content: { google: "SIGNED" } }] }, finish_reason: "stop" }] },
  ],
  anthropic: [
    { type: "content_block_start", index: 0, content_block: { type: "thinking", thinking: "" } },
    { type: "content_block_delta", index: 0, delta: { type: "thinking_delta", thinking: "hm" } },
    { type: "content_block_delta", index: 0, delta: { type: "signature_delta", signature: "SIGNED" } },
    { type: "content_block_start", index: 1, content_block: { type: "tool_use", id: "c0", name: "f", input: {} } },
    { type: "message_delta", delta: { stop_reason: "tool_use" } },
    { type: "message_stop" },
  ],
};

const returned = {
  responses: {
    input: [{}, { id: "rs", encrypted_content: "SIGNED" }, { call_id: "c0" }, { call_id: "c0", output: "done" }],
  },
  chat: {
    messages: [
      {},
      {
        reasoning_content: "hm",
        reasoning_details: [{ text: "hm", signature: "SIGNED" }],
        tool_calls: [{ id: "c0", extra_content: { google: "SIGNED" } }],
      },
      { tool_call_id: "c0" },
    ],
  },
  anthropic: {
    messages: [
      {},
      { content: [{ thinking: "hm", signature: "SIGNED" }, { id: "c0" }] },
      { content: [{ tool_use_id: "c0" }] },
    ],
  },
};

test.each(apis)("a %s server gets its reasoning and signatures back with its calls", async (api) => {
  const round = runRound(provider.model(api));
  (await provider.next()).raw(...opaque[api].map((event) => frame(event))).end();
  const { calls, providerItems } = await round;
  const said = {
    role: "assistant",
    text: "",
    calls: [{ ...call, ...calls[0] }],
    providerItems: JSON.parse(JSON.stringify(providerItems)),
  };
  expect((await sent(api, { messages: [user("hi"), said] })).body).toMatchObject(returned[api]);
});

test("a model that refuses tools is not offered them on Retry", async () => {
  const model = { ...provider.model("chat"), id: "mock/toolless" };
  const refused = runRound(model, { tools: [tool] });
  (await provider.next()).reply(400, { error: { message: "gemma does not support tools" } });
  expect((await refused).diagnostics.message).toMatch(/^Retry will leave the tools out/);
  const retry = runRound(model, { tools: [tool] });
  const exchange = await provider.next();
  exchange.finish();
  await retry;
  expect(exchange.body.tools).toBeUndefined();
});

test("the key goes in the header that the provider expects, and in no other", async () => {
  const keys = ({ headers }) => [headers.authorization, headers["x-api-key"], headers["api-key"]];
  expect(keys(await sent("chat", {}, {}, "k"))).toEqual(["Bearer k", undefined, undefined]);
  expect(keys(await sent("chat"))).toEqual([undefined, undefined, undefined]);
  const anthropic = await sent("anthropic", {}, {}, "k");
  expect([...keys(anthropic), anthropic.headers["anthropic-version"]]).toEqual([
    undefined,
    "k",
    undefined,
    "2023-06-01",
  ]);
  const azure = await sent("chat", {}, { apiKeyHeader: "api-key", apiVersion: "2024-10-21" }, "k");
  expect([...keys(azure), azure.url]).toEqual([
    undefined,
    undefined,
    "k",
    "/v1/chat/completions?api-version=2024-10-21",
  ]);
});

test.each([
  ["chat", "/v1/ ", "/v1/chat/completions"],
  ["chat", "/v1/chat/completions?api-version=1", "/v1/chat/completions?api-version=1"],
  ["anthropic", "", "/v1/messages"],
])("a %s base URL typed as %j works", async (api, typed, path) => {
  expect((await sent(api, {}, { baseUrl: ` ${new URL(provider.baseUrl).origin}${typed}` })).url).toBe(path);
});

test("OpenAI's own variables reach no other provider", async ({ onTestFinished }) => {
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of ["OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"])
    vi.stubEnv(name, "private");
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Team: private\nX-Other: private");
  const { headers } = await sent("chat", {}, { headers: { "X-Title": "Holdfast" } });
  expect(JSON.stringify(headers)).not.toContain("private");
  expect(headers["x-title"]).toBe("Holdfast");
});

test("an Azure address gets Azure's key header and limit field unasked", async () => {
  const { provider: azure, ...model } = provider.model("chat", {
    baseUrl: "https://team.openai.azure.com/openai/v1",
    maxOutputTokens: 5,
  });
  // The transport takes the network's place, so nothing is dialled.
  const transport = vi.fn(async () => ({ status: 200, headers: new Headers(), body: Readable.from([]) }));
  const body = dialects.chat.body({ model: { ...model, provider: azure }, messages: [], tools: [] });
  await clientFor({ ...azure, apiKey: "k" }, () => transport)
    .post("/chat/completions", { body })
    .asResponse();
  const { headers } = transport.mock.calls[0][1];
  expect([headers.get("api-key"), headers.get("authorization"), body.max_completion_tokens]).toEqual(["k", null, 5]);
});

test("text from before a continuation is not lost when the model's own items go back", async () => {
  const own = { type: "message", id: "msg", content: [{ type: "output_text", text: "def" }] };
  const said = { role: "assistant", text: "abcdef", calls: [call], providerItems: [own, { type: "function_call" }] };
  const { input } = (await sent("responses", { messages: [user("hi"), said] })).body;
  expect(input.slice(1, 3)).toEqual([{ type: "message", role: "assistant", content: "abc" }, own]);
});
