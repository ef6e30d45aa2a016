import { afterEach, expect, test } from "vitest";
import { config } from "@/lib/config";
import { providerSchema } from "@/lib/config/providers";
import { outputLimit } from "@/lib/providers/context-window";
import { setUpFeatures } from "@/lib/testing/features";
import { costOf } from "@/lib/usage/prices";
import { describeModel } from "./describe";

await setUpFeatures();
afterEach(() => void Object.assign(config(), { models: [], pricing: { currency: "USD", models: [] } }));

const at = (baseUrl, more) => providerSchema.parse({ id: "p", api: "responses", baseUrl, ...more });
const openai = "https://api.openai.com/v1";

test.each([
  ["gpt-5", { label: "GPT-5", contextWindow: 272_000, reasoning: true, summaries: true }],
  ["gpt-5-codex", { label: undefined, reasoning: true }],
  ["gpt-5-chat-latest", { label: undefined, reasoning: undefined }],
  ["gpt-4o", { label: "GPT-4o", contextWindow: 128_000, reasoning: undefined }],
  ["gpt-4", { contextWindow: 8192 }],
  ["o4-mini", { label: undefined, reasoning: true }],
  ["gpt-9-unheard-of", { label: undefined, contextWindow: 128_000, reasoning: true }],
])("%s needs no setting", (name, facts) => {
  expect(describeModel(at(openai), name)).toMatchObject(facts);
});

test("behind a gateway, a model is known by its name", () => {
  const model = describeModel(at("http://127.0.0.1:4000/v1", { api: "anthropic" }), "claude-sonnet-5");
  expect([model.label, model.contextWindow, outputLimit(model)]).toEqual(["Claude Sonnet 5", 1_000_000, 32_000]);
});

test("the models section wins over the provider's settings, those over its list, and that over the catalogue", () => {
  const listed = { contextWindow: 3000, tools: false };
  const settings = { contextWindow: 2000, maxOutputTokens: 200, tools: true, extraBody: { seed: 1, top_p: 1 } };
  expect(describeModel(at(openai), "gpt-5", listed)).toMatchObject(listed);
  expect(describeModel(at(openai, settings), "gpt-5", listed)).toMatchObject(settings);
  const own = { contextWindow: 1000, maxOutputTokens: 100, tools: false, reasoning: false };
  config().models = [{ model: "p/gpt-5", ...own, extraBody: { seed: 2 } }];
  expect(describeModel(at(openai, settings), "gpt-5", listed)).toMatchObject({
    ...own,
    extraBody: { seed: 2, top_p: 1 },
  });
});

function cost(baseUrl, name = "gpt-5", usage = { inputTokens: 2e6, cacheReadTokens: 1e6, outputTokens: 1e6 }) {
  config().providers = [at(baseUrl)];
  return costOf(`p/${name}`, usage);
}

test("the catalogue's price holds only in dollars, at the vendor's own address, and where none is set", () => {
  expect(cost(openai)).toBeCloseTo(1.25 + 0.125 + 10);
  expect(cost("https://generativelanguage.googleapis.com/v1beta/openai", "models/gemini-2.5-flash")).toBeGreaterThan(0);
  for (const gateway of [
    "http://127.0.0.1:4000/v1",
    "https://api.openai.com.example/v1",
    `https://proxy.test/${openai}`,
  ])
    expect(cost(gateway)).toBeNull();
  config().pricing.currency = "EUR";
  expect(cost(openai)).toBeNull();
  config().pricing = { currency: "USD", models: [{ model: "p/*", input: 1, output: 1 }] };
  expect(cost(openai)).toBe(3);
});

test("several short requests are not charged as one long one", () => {
  const usage = { inputTokens: 400_000, outputTokens: 0 };
  expect(cost(openai, "gpt-5.4", usage)).toBeCloseTo(0.4 * 5);
  expect(cost(openai, "gpt-5.4", { ...usage, requests: 4 })).toBeCloseTo(0.4 * 2.5);
});
