import { expect, test } from "vitest";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { anthropicBody } from "@/lib/providers/anthropic/request";
import { ask, ended, startRuntime } from "@/lib/testing/in-process";
import { providerForFile } from "@/lib/testing/round";
import { costOf } from "./prices";

const provider = await providerForFile();
config().providers = [provider.model("chat", { models: ["model"] }).provider];
config().pricing.models = [
  { model: "mock/model", input: 2, output: 10, cacheRead: 0.2 },
  { model: "mock/plain", input: 2, output: 10 },
];
await startRuntime();

test("input from the provider's cache is charged at its own price, over all of an attempt's rounds", async () => {
  const usage = { prompt_tokens: 1000, completion_tokens: 10, prompt_tokens_details: { cached_tokens: 900 } };
  const frame = (delta, finish_reason) =>
    `data: ${JSON.stringify({ choices: [{ delta, finish_reason }], usage })}\n\ndata: [DONE]\n\n`;
  const call = { index: 0, id: "call", function: { name: "no_such_tool", arguments: "{}" } };
  const { id } = await ask("Hello");
  (await provider.next()).raw(frame({ tool_calls: [call] }, "tool_calls")).end();
  (await provider.next()).raw(frame({ content: "Hi" }, "stop")).end();
  expect((await ended(id)).diagnostics.usage).toEqual({
    inputTokens: 2000,
    outputTokens: 20,
    cacheReadTokens: 1800,
    requests: 2,
  });
  const { cost } = await db().attemptRecord.findUniqueOrThrow({ where: { id } });
  expect(Number(cost) * 1e6).toBeCloseTo(200 * 2 + 1800 * 0.2 + 20 * 10);
});

test("with no price for the cache, a read costs as much as other input and a write a quarter more", () => {
  const tokens = { inputTokens: 3e6, outputTokens: 0, cacheReadTokens: 1e6, cacheWriteTokens: 1e6 };
  expect(costOf("mock/plain", tokens)).toBe(2 + 2 + 2.5);
});

test("Anthropic is asked to cache, and the servers that imitate it are not", () => {
  const asked = (settings) =>
    anthropicBody({ model: provider.model("anthropic", settings), messages: [], tools: [] }).cache_control;
  expect([asked({ baseUrl: "https://api.anthropic.com/v1" }), asked({})]).toEqual([{ type: "ephemeral" }, undefined]);
});
