import { expect, test } from "vitest";
import { config } from "@/lib/config";
import { ask, ended, runtime, startRuntime, userId } from "@/lib/testing/in-process";
import { providerForFile } from "@/lib/testing/round";
import { frame } from "@/lib/wire/frame";
import { followAttempt } from "./commands";

const provider = await providerForFile();
for (const api of ["chat", "responses", "anthropic"])
  config().providers.push({ ...provider.model(api).provider, id: api, models: ["model"] });
await startRuntime();

const tides = { url: "https://example.com/tides", title: "Tides" };

test.each([
  ["chat", { citations: [tides.url, "javascript:alert(1)"], search_results: [tides], choices: [] }],
  ["chat", { choices: [{ delta: { annotations: [{ type: "url_citation", url_citation: tides }] } }] }],
  ["responses", { type: "response.output_text.annotation.added", annotation: { type: "url_citation", ...tides } }],
  ["anthropic", { type: "content_block_delta", index: 0, delta: { type: "citations_delta", citation: tides } }],
])("an address that a %s stream cites is kept once, even if the stream then breaks", async (api, event) => {
  const { id } = await ask("Why?", { model: `${api}/model` });
  (await provider.next()).text("The moon [1]").raw(frame(event), frame(event)).end();
  expect((await ended(id)).sources).toEqual([{ type: "url", ...tides }]);
});

test("after a server has cut the prompt, the attempt says so, and Retry leaves out old turns itself", async () => {
  const first = await ask("the harbour wall ".repeat(3000));
  (await provider.next()).text("Noted.").finish();
  await ended(first.id);
  const { id } = await ask("And?", { conversationId: first.conversationId });
  const usage = { prompt_tokens: 4096, completion_tokens: 1 };
  (await provider.next()).raw(frame({ choices: [{ delta: { content: "So." }, finish_reason: "stop" }], usage })).end();
  expect(await ended(id)).toMatchObject({ status: "completed", diagnostics: { inputTruncated: true } });

  const retry = await followAttempt(runtime, { userId }, id, "retry");
  (await provider.next()).text("So.").finish();
  expect((await ended(retry.id)).diagnostics).toMatchObject({ omittedTurns: 1 });
});
