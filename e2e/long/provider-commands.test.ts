import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { setUpDatabase } from "@/lib/testing/database";
import { temporaryFolder } from "@/lib/testing/folders";
import { providerForFile } from "@/lib/testing/round";
import { createWriter } from "@/lib/wire";
import { launch } from "../support/launch";

const DATABASE_URL = await setUpDatabase();
const provider = await providerForFile();
const folder = temporaryFolder();

async function holdfast(args, env = {}) {
  const run = launch(args, folder, env);
  return { code: await run.exited, output: run.output() };
}

test("doctor sends one tiny request, and says what is wrong and how to fix it", async () => {
  const env = { DATABASE_URL, OPENAI_BASE_URL: provider.baseUrl, OPENAI_API_KEY: "sk-very-secret" };
  provider.onRequest((exchange) => exchange.text("OK").finish("limit"));
  const well = await holdfast(["doctor"], env);
  expect(well).toEqual({ code: 0, output: expect.stringContaining("ok    provider openai: model answered.") });
  expect(provider.requests.map(({ body }) => body.max_tokens)).toEqual([16]);

  provider.onRequest((exchange) => exchange.reply(401, { error: { message: "No such key: sk-very-secret" } }));
  const { code, output } = await holdfast(["doctor"], {
    ...env,
    DATABASE_URL: DATABASE_URL.replace(/\w+(?=\?|$)/, "absent"),
  });
  expect(code).toBe(1);
  expect(output).toMatch(/FAIL {2}database: .*Create that database/);
  expect(output).toMatch(/FAIL {2}provider openai: .*refused the API key.*\(HTTP 401: No such key: \[key\]\)/);
});

test("replay shows where a captured stream broke, and lets none of its text drive the terminal", async () => {
  const writer = createWriter("responses", "r");
  const kept = [...writer.start(), ...writer.text("kept\u001b[2J")];
  writer.text("lost");
  const capture = ["HTTP/2 200 \r\ncontent-type: text/event-stream\r\n\r\n", ...kept, ...writer.end("completed")];
  writeFileSync(join(folder, "gap.sse"), capture.join(""));

  const { output } = await holdfast(["replay", "gap.sse"]);
  expect(output).toMatch(/Verdict +interrupted \(sequence_gap\)/);
  expect(output).toMatch(/response\.completed +ignored/);
  expect(output).toContain("kept\\x1b[2J");
  expect(JSON.parse((await holdfast(["replay", "gap.sse", "--json"])).output)).toMatchObject({
    api: "responses",
    text: "kept\u001b[2J",
    diagnostics: { gap: { expected: 5, received: 6 } },
  });
});

test("replay refuses a file that is no stream", async () => {
  writeFileSync(join(folder, "notes.txt"), "Dear diary");
  expect(await holdfast(["replay", "notes.txt"])).toEqual({
    code: 1,
    output: expect.stringContaining("holds no event"),
  });
});
