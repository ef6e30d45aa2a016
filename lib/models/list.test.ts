import { once } from "node:events";
import { createServer } from "node:http";
import { expect, test } from "vitest";
import { config } from "@/lib/config";
import { estimateTokens } from "@/lib/providers/context-window";
import { setUpFeatures } from "@/lib/testing/features";
import { providerForFile, runRound } from "@/lib/testing/round";
import { discoverModels } from "./discovery";
import { listModels, resolveModel } from "./list";

await setUpFeatures();
const provider = await providerForFile({
  models: [
    { id: "text-embedding-3" },
    { id: "org/big", max_model_len: 9000 },
    { name: "no id" },
    { id: "small", meta: { n_ctx: 4096 } },
  ],
});

const typed = await providerForFile({
  models: [{ id: "pix", type: "image" }, { id: "tts-1" }, { id: "pitts/chat", type: "chat" }],
});
const named = await providerForFile({
  models: [
    { id: "a-1", display_name: "Model A" },
    { id: "b-1", name: "Maker: Model B" },
    { id: "c-latest", name: "c-2411" },
    { id: "gone", shutdown_date: "2020-01-01" },
  ],
});
const empty = await providerForFile({ models: null });

function configure(...settings) {
  config().providers = settings.map((each) => provider.model("chat", each).provider);
}

test("the simulated model is there only while no provider is set", async () => {
  configure();
  expect(await listModels()).toMatchObject({
    models: [{ id: "demo/assistant", simulated: true }],
    defaultModel: "demo/assistant",
  });
  expect((await resolveModel(undefined)).simulated).toBe(true);
  configure({ models: ["a"] });
  for (const id of ["demo/assistant", "mock/b", "mock/", "a"]) {
    await expect(resolveModel(id)).rejects.toMatchObject({ status: 400, code: "unknown_model" });
  }
});

test("chat models are discovered with their windows, and a configured window wins", async () => {
  configure({ contextWindow: { small: 2048 } });
  expect((await listModels()).models.map(({ id }) => id)).toEqual(["mock/org/big", "mock/small"]);
  expect(await resolveModel(undefined)).toMatchObject({ name: "org/big", contextWindow: 9000 });
  expect((await resolveModel("mock/small")).contextWindow).toBe(2048);
});

test("a list of models in the settings still takes its windows from the provider's", async () => {
  configure({ models: ["small", "unlisted"] });
  expect((await listModels()).models.map(({ name }) => name)).toEqual(["small", "unlisted"]);
  expect((await resolveModel("mock/small")).contextWindow).toBe(4096);
});

test("a model is hidden by its type or a whole word, and a null list is one with no model", async () => {
  expect((await discoverModels(typed.model().provider)).models).toMatchObject([{ name: "pitts/chat" }]);
  expect((await discoverModels(empty.model().provider)).failure).toContain("load one");
});

test("models have the names that their provider lists for people, and the settings choose the default", async ({
  onTestFinished,
}) => {
  config().providers = [named.model("chat").provider];
  config().models = [{ model: "mock/b-1", default: true }];
  onTestFinished(() => void Object.assign(config(), { models: [] }));
  const { models, defaultModel } = await listModels();
  expect(models.map(({ label, name }) => label ?? name)).toEqual(["Model A", "Maker: Model B", "c-latest"]);
  expect([defaultModel, (await resolveModel(undefined)).id]).toEqual(["mock/b-1", "mock/b-1"]);
});

test("a provider that never answers blocks neither the list nor its own named models", async ({ onTestFinished }) => {
  const silent = createServer(() => {});
  onTestFinished(() => silent.close().closeAllConnections());
  await once(silent.listen(0, "127.0.0.1"), "listening");
  configure({ id: "silent", baseUrl: `http://127.0.0.1:${silent.address().port}/v1` }, {});
  expect((await resolveModel("silent/any")).name).toBe("any");
  expect(await listModels()).toMatchObject({
    defaultModel: "mock/org/big",
    unavailable: [{ provider: "silent", message: "The provider has not answered yet." }],
  });
});

async function refuse(id, message, words) {
  configure({ id, models: ["m"] });
  const messages = ["user", "assistant", "user"].map((role) => ({ role, text: "word ".repeat(words), calls: [] }));
  const round = runRound(await resolveModel(undefined), { messages });
  (await provider.next()).reply(400, { error: { message } });
  expect((await round).diagnostics.problem).toBe("context_too_long");
  return resolveModel(undefined);
}

test.each([
  ["openai", "This model's maximum context length is 8192 tokens. However, you requested 30000 tokens."],
  ["anthropic", "prompt is too long: 30000 tokens > 8192 maximum"],
  ["llama", "request (30000 tokens) exceeds the available context size (8192 tokens), try increasing it"],
  ["gemini", "The input token count (30000) exceeds the maximum number of tokens allowed (8192)."],
])("the window is learned from %s's refusal", async (id, message) => {
  expect((await refuse(id, message, 8000)).contextWindow).toBe(8192);
});

test("a short history that is refused does not shrink everybody's window to nothing", async () => {
  expect((await refuse("short", "The maximum context length is 8192 tokens.", 5)).contextWindow).toBe(8192);
});

test("a CJK character is estimated at more than a token", () => {
  expect(estimateTokens("雪".repeat(100))).toBeGreaterThan(100);
});

test("the models section names a model and sets its window, a model's own entry winning key by key", async () => {
  configure({ id: "named", models: ["a", "b"], contextWindow: 1000 });
  config().models = [
    { model: "named/a", label: "Model A", contextWindow: 3000 },
    { model: "named/*", label: "Any", description: "Runs in our data centre" },
  ];
  expect((await listModels()).models).toMatchObject([
    { id: "named/a", name: "a", label: "Model A", description: "Runs in our data centre" },
    { id: "named/b", label: "Any" },
  ]);
  const models = await Promise.all(["named/a", "named/b"].map(resolveModel));
  expect(models.map(({ contextWindow }) => contextWindow)).toEqual([3000, 1000]);
});
