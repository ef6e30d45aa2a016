import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { scenarios } from "@/lib/demo/scenarios";
import { answer } from "@/lib/lab/typical-client";
import { temporaryFolder } from "@/lib/testing/folders";
import { sdks } from "@/lib/testing/sdks";
import { dependencies, devDependencies } from "@/package.json";
import { launch } from "../support/launch";
import { toTable, tryTheSdks } from "../support/sdk-table";

const server = launch(["faults"], temporaryFolder(), { PORT: "0", HOLDFAST_DEMO_DELAY_MS: "1" });
const [baseURL] = await server.printed(/http:\/\/127\.0\.0\.1:\d+\/v1/);
const outcomes = await tryTheSdks(baseURL);

const paths = { chat: "/chat/completions", responses: "/responses", anthropic: "/messages" };
const post = (api, body) => fetch(baseURL + paths[api], { method: "POST", body: JSON.stringify(body) });

test("the docs say what the real SDKs do, and which versions", () => {
  const page = readFileSync("docs/fault-server.md", "utf8");
  expect(/^\| model \|.*?\|(?=\n\n)/ms.exec(page)?.[0]).toBe(toTable(outcomes));
  for (const name of ["openai", "ai", "@ai-sdk/openai", "@ai-sdk/anthropic"]) {
    expect(page).toContain(`\`${name}\` ${{ ...dependencies, ...devDependencies }[name]}`);
  }
});

test.for(scenarios.filter(({ answer, fault }) => answer && fault?.kind !== "stall"))(
  "the lab's typical client is no worse than any of them at $id",
  async ({ id, answer: said, expected }) => {
    for (const [index, { api }] of sdks.entries()) {
      const screen = { retries: 0 };
      const ask = async () => {
        const { status, body } = await post(api, { model: id, stream: true });
        return { status, chunks: Readable.fromWeb(body) };
      };
      await answer("careful", screen, "Go on.", { ask });
      const real = outcomes[id][index];
      const isRight = (end) => (end === "finished") === (expected.status === "completed");
      if (isRight(real.end)) expect(isRight(screen.status), api).toBe(true);
      // The openai SDK also takes a frame that was cut short.
      if (said.startsWith(real.text) && id !== "cut-in-first-frame") expect(screen.text, api).toBe(real.text);
    }
  },
);

test.each([
  ["connection-cut", "chat", /closed before.*\n.*236 characters, ending .* marked as not finished/],
  ["missing-delta", "responses", /never arrived.*\n.*145 characters/],
  ["missing-delta", "chat", /never arrived.*\n.*no sure way to notice/],
  ["foreign-terminal", "anthropic", /no place in this dialect.*\n.*as finished/],
  ["output-limit", "anthropic", /length limit.*\n.*ended early/],
  ["invoice-requested", "responses", /closed before.*\n.*must not run/],
  ["stall", "chat", /fell silent.*\n.*236 characters.*time limit/],
  ["rate-limit", "chat", /was busy.*\n.*asks again/],
])("it says what it did to %s in the %s dialect, and what a correct client shows", (id, api, words) => {
  expect(server.output()).toMatch(new RegExp(`${id} \\(${api}\\)\\n.*${words.source}`));
});

test("a request that is not streamed gets the whole answer, and a wrong model gets the list", async () => {
  const [{ id, answer: said }] = scenarios;
  expect((await (await post("anthropic", { model: id })).json()).content).toEqual([{ type: "text", text: said }]);
  const refused = await post("chat", { model: "gpt-5" });
  expect([refused.status, (await refused.json()).error.message]).toEqual([404, expect.stringContaining(id)]);
});
