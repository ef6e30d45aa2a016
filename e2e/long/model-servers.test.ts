import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { temporaryFolder } from "@/lib/testing/folders";
import { startApp } from "../support/app";
import { startLlama, startOllama } from "../support/model-servers";
import { sentence } from "../support/reciting-model";

const [llama, ollama] = await Promise.all([startLlama(), startOllama()]);
afterAll(() => Promise.all([llama.stop(), ollama.stop()]));

const dialects = ["chat", "responses", "anthropic"];
const providers = [
  ...dialects.map((api) => ({ id: api, api, baseUrl: llama.baseUrl })),
  ...dialects.map((api) => ({ id: `${api}-short`, api, baseUrl: llama.baseUrl, maxOutputTokens: 40 })),
  { id: "prefill", api: "chat", baseUrl: llama.baseUrl, maxOutputTokens: 40, prefill: true },
];
const client = await (await startApp({ yaml: { providers } })).admin();

async function chat(person, ...turns) {
  const { id } = await person.post("/api/conversations", { title: "Test" });
  const answers = [];
  for (const turn of turns)
    answers.push(await person.ended((await person.post(`/api/conversations/${id}/turns`, turn)).id));
  const last = answers.at(-1);
  return { ...last, text: last.text.trim() };
}

test.each(dialects)("llama-server holds a conversation in the %s dialect, with or without an effort", async (api) => {
  const model = `${api}/reciter`;
  const last = await chat(client, { text: "Recite.", model }, { text: "Again.", model, effort: "high" });
  expect(last).toMatchObject({ status: "completed", text: sentence });
});

test.each(dialects)("an answer that llama-server's limit cuts is incomplete in the %s dialect", async (api) => {
  const cut = await chat(client, { text: "Recite.", model: `${api}-short/reciter` });
  expect(cut).toMatchObject({ status: "incomplete", text: sentence.split(" ").slice(0, 40).join(" ") });
});

test("Continue by prefill gives the rest of the sentence, with nothing doubled", async () => {
  const cut = await chat(client, { text: "Recite.", model: "prefill/reciter" });
  const rest = await client.ended((await client.post(`/api/attempts/${cut.id}/continue`)).id);
  expect([rest.status, cut.text + rest.text]).toEqual(["completed", sentence]);
});

test.each(dialects)("aichat works through /v1, streamed or not, with llama-server in the %s dialect", async (api) => {
  const { key } = await client.post("/api/account/keys", { name: "aichat" });
  const folder = temporaryFolder();
  const holdfast = { type: "openai-compatible", name: "holdfast", api_base: `${client.url}/v1`, api_key: key };
  const models = [{ name: `${api}/reciter` }];
  writeFileSync(join(folder, "config.yaml"), JSON.stringify({ clients: [{ ...holdfast, models }] }));
  for (const flags of [[], ["--no-stream"]]) {
    const running = promisify(execFile)("aichat", [...flags, "Recite."], {
      env: { PATH: process.env.PATH, AICHAT_CONFIG_DIR: folder },
    });
    running.child.stdin.end();
    expect((await running).stdout.trim()).toBe(sentence);
  }
});

test("the README's Ollama command works, and input past Ollama's window is never lost in silence", async () => {
  const person = await (await startApp({ env: { OPENAI_BASE_URL: ollama.baseUrl } })).admin();
  expect((await person.get("/api/models")).unavailable).toMatchObject([
    { message: expect.stringContaining("load one") },
  ]);
  await ollama.addModel();
  await expect.poll(async () => (await person.get("/api/models")).defaultModel).toBe("openai/reciter:latest");

  const short = await chat(person, { text: "Recite.", effort: "high" });
  expect(short).toMatchObject({
    status: "completed",
    text: sentence,
    diagnostics: { workarounds: ["effort_dropped"] },
  });
  expect(short.diagnostics.inputTruncated).toBeUndefined();
  // The model's own instructions are 300 tokens, and the date must not have taken their place.
  expect(short.diagnostics.usage.inputTokens).toBeGreaterThan(300);

  const page = { text: `${sentence} `.repeat(15) };
  const filling = await chat(person, page, page);
  expect(filling.diagnostics.windowUsed).toBeGreaterThan(0.5);
  expect(filling.diagnostics.omittedTurns).toBeUndefined();
  const trimmed = await chat(person, page, page, page, page, page);
  expect(trimmed.diagnostics.omittedTurns).toBeGreaterThan(0);
  expect(trimmed.diagnostics.inputTruncated).toBeUndefined();

  const tooLong = await chat(person, { text: `${sentence} `.repeat(200) });
  expect(tooLong.diagnostics.inputTruncated).toBe(true);
});
