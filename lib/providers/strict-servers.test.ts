import { describe, expect, test, vi } from "vitest";
import { followAttempt } from "@/lib/attempts/commands";
import { config } from "@/lib/config";
import { providerSchema } from "@/lib/config/providers";
import { db } from "@/lib/db/client";
import { writeInstructions } from "@/lib/instructions/instructions";
import { checkProvider } from "@/lib/models/check-provider";
import { ask, ended, runtime, startRuntime, userId } from "@/lib/testing/in-process";
import { providerForFile } from "@/lib/testing/round";
import { strictServers } from "@/lib/testing/strict-servers";
import { toolServers } from "@/lib/tools/registry";

// Each provider is set to its vendor's address, which decides some defaults, and every request goes to the mock instead.
vi.mock("./network", async (original) => {
  const network = await original();
  const networkFor = (settings) => {
    const send = network.networkFor({ ...settings, baseUrl: mock.baseUrl });
    return (url, init) => send(new URL(new URL(url).pathname, mock.baseUrl).href, init);
  };
  return { ...network, networkFor };
});

const models = [];
const mock = await providerForFile({ models });
await startRuntime();

const oddSchemas = [
  { type: "object" },
  { type: "object", oneOf: [{ properties: { id: { type: "string" } } }, { required: ["name"] }] },
  { type: "object", properties: { tags: { type: "array" }, filter: { type: "object" } } },
];
const tools = Array.from({ length: 130 }, (_, n) => ({
  id: `odd/look_${n}`,
  name: `look_${n}`,
  description: "Looks.",
  parameters: oddSchemas[n % 3],
  timeoutMs: 60_000,
  check: async () => [],
  run: async () => ({ outcome: "success", text: "Seen." }),
}));
toolServers().push({ id: "odd", tools: async () => tools, close: async () => {} });

/** Gives the script of answers: each request that the server accepts takes the next step, or else a plain answer. */
function serve({ provider, listed, rules }) {
  const steps = [];
  models.splice(0, 1, listed);
  config().providers = [providerSchema.parse(provider)];
  mock.onRequest((exchange) => {
    const message = rules.map((rule) => rule(exchange.body)).find(Boolean);
    if (message) exchange.reply(400, { error: { type: "invalid_request_error", message } });
    else if (steps.length > 0) steps.shift()(exchange);
    else exchange.text('{"port":"Bergen"}').finish();
  });
  return steps;
}

async function completes(starting) {
  const { id, conversationId } = await starting;
  const attempt = await ended(id);
  expect(attempt.diagnostics.message ?? attempt.status).toBe("completed");
  return { ...attempt, conversationId };
}

const lastBody = () => mock.requests.at(-1).body;

describe.each(Object.entries(strictServers))("%s", (_name, server) => {
  test("takes odd tools, a call, changed instructions, Continue and Retry", async () => {
    const steps = serve(server);
    const callTool = (exchange) => {
      server.think?.(exchange);
      exchange.call("look_1", { id: "7" }).finish();
    };
    steps.push(callTool);
    const { conversationId, toolCalls } = await completes(ask("Which port?"));
    expect(toolCalls).toMatchObject([{ state: "succeeded", heard: true }]);

    await writeInstructions(userId, `Answer as of ${conversationId}.`);
    steps.push(callTool, (exchange) => exchange.end());
    const cut = await ended((await ask("And the next?", { conversationId })).id);
    expect(cut.status).toBe("interrupted");
    await completes(followAttempt(runtime, { userId }, cut.id, "continue"));
    await completes(followAttempt(runtime, { userId }, cut.id, "retry"));
  });

  test("takes an effort, a temperature, a closed and an open schema, and the doctor's question", async () => {
    serve(server);
    const preset = await db().preset.create({ data: { userId, name: "Exact", prompt: "", temperature: 0.2 } });
    const open = { type: "object", properties: { port: { type: "string" } }, required: ["port"] };
    for (const schema of [open, { ...open, additionalProperties: false }]) {
      const { structured } = await completes(ask("Which port?", { schema, effort: "high", presetId: preset.id }));
      expect(structured.state).toBe("valid");
    }
    expect(await checkProvider(config().providers[0])).toMatchObject({ ok: true });
  });
});

test.each([
  ["OpenAI, reasoning", { reasoning: { effort: "low", summary: "auto" }, store: false }],
  ["OpenAI, over Chat Completions", { reasoning_effort: "low" }],
  ["Gemini", { reasoning_effort: "low" }],
  [
    "Anthropic, thinking",
    { max_tokens: 128_000, output_config: { effort: "low" }, thinking: { type: "adaptive", display: "summarized" } },
  ],
])("%s is asked for effort and summaries in its own words, at the first try", async (name, fields) => {
  serve(strictServers[name]);
  const { diagnostics } = await completes(ask("Hello", { effort: "low" }));
  expect(lastBody()).toMatchObject(fields);
  expect(diagnostics.workarounds).toBeUndefined();
});

test("an effort outranks its preset's, and is kept by Retry until it is cleared", async () => {
  serve(strictServers.Gemini);
  const data = { userId, name: "Quick", prompt: "", effort: "low", temperature: 0 };
  const { id: presetId } = await db().preset.create({ data });
  const { id } = await completes(ask("Hello", { presetId, effort: "high" }));
  const sent = [lastBody()];
  for (const effort of [undefined, null]) {
    await completes(followAttempt(runtime, { userId }, id, "retry", { effort }));
    sent.push(lastBody());
  }
  expect(sent).toMatchObject(["high", "high", "low"].map((reasoning_effort) => ({ reasoning_effort, temperature: 0 })));
});

test("an effort that was not taken is said, and one that is listed as not taken is never sent", async () => {
  for (const [name, requests] of [
    ["xAI", 2],
    ["Anthropic, not thinking", 1],
  ]) {
    serve(strictServers[name]);
    mock.requests.length = 0;
    expect((await completes(ask("Hello", { effort: "high" }))).diagnostics.workarounds).toEqual(["effort_dropped"]);
    expect(mock.requests).toHaveLength(requests);
  }
});

test("the operator's own reasoning and thinking fields stand", async () => {
  const withExtra = (name, extraBody) =>
    serve({ ...strictServers[name], provider: { ...strictServers[name].provider, extraBody } });
  withExtra("OpenAI, reasoning", { reasoning: { summary: "detailed", effort: "low" } });
  await completes(ask("Hello", { effort: "high" }));
  expect(lastBody().reasoning).toEqual({ summary: "detailed", effort: "high" });
  withExtra("Anthropic, thinking", { thinking: { type: "disabled" } });
  await completes(ask("Hello"));
  expect(lastBody().thinking).toEqual({ type: "disabled" });
});

test("the model is told the date, in instructions that stay the same from turn to turn", async () => {
  serve(strictServers["OpenAI, reasoning"]);
  const { conversationId, createdAt } = await completes(ask("Hello"));
  const first = lastBody().instructions;
  const next = await completes(ask("Again", { conversationId }));
  expect(first).toContain(createdAt.slice(0, 10));
  expect(lastBody().instructions === first).toBe(next.createdAt.slice(0, 10) === createdAt.slice(0, 10));
});
