import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { expect, test } from "@playwright/test";
import { Client } from "@/lib/testing/client";
import { type Exchange, type MockProvider, startProvider } from "@/lib/testing/provider";
import { type App, startApp } from "../support/app";
import { shareSession } from "../support/fixtures";

const token = "metrics-token";
const secret = "The canary sings";
let app: App;
let provider: MockProvider;
let spans = "";
const collector = createServer(async (request, response) => {
  const body = await text(request);
  if (request.url === "/v1/traces") spans += body;
  response.end();
});

test.beforeAll(async () => {
  provider = await startProvider();
  await once(collector.listen(0, "127.0.0.1"), "listening");
  app = await startApp({
    env: {
      HOLDFAST_LOG_LEVEL: "debug",
      HOLDFAST_METRICS_TOKEN: token,
      OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${(collector.address() as AddressInfo).port}`,
      // No batch leaves by itself, so the spans that arrive are those sent at shutdown.
      OTEL_BSP_SCHEDULE_DELAY: "600000",
      MOCK_KEY: "canary-key",
    },
    yaml: {
      providers: [{ id: "mock", api: "responses", baseUrl: provider.baseUrl, apiKeyEnv: "MOCK_KEY" }],
      tools: { examples: true },
      pricing: { models: [{ model: "mock/*", input: 1, output: 5 }] },
    },
  });
});

test.afterAll(async () => {
  await Promise.all([app.kill(), provider.close()]);
  collector.close();
});

test("no content reaches a log, a metric, a span, an admin page or a CSV", async ({ page }) => {
  const admin = await app.admin();
  const person = await app.newUser();
  const frame = (event: object) => `data: ${JSON.stringify(event)}\n\n`;
  const play = async (model: string, ...rounds: ((exchange: Exchange) => void)[]) => {
    const { id } = await person.ask(secret, model);
    for (const round of rounds) round(await provider.next());
    return person.ended(id);
  };
  const invoice = { customer: secret, amount: 1, description: secret };
  const attempts = [
    await play("mock/model", (reply) => reply.reasoning(secret).text(secret).finish()),
    await play("mock/model", (reply) => reply.finish()),
    await play(
      "mock/model",
      (reply) => reply.call("create_invoice", invoice).call(secret, invoice).finish(),
      (reply) => reply.refusal(secret).finish(),
    ),
    await play("mock/model", (reply) => reply.text(secret).raw(`data: {"delta": ${secret}\n\n`).end()),
    await play("mock/model", (reply) =>
      reply
        .text(secret)
        .raw(frame({ type: "error", code: secret, message: secret }))
        .end(),
    ),
    await play("mock/model", (reply) => reply.reply(400, { error: { type: secret, message: secret } })),
    await play(`mock/${secret}`, (reply) =>
      reply.raw(frame({ type: "response.completed", response: { status: secret } })).end(),
    ),
    await play("mock/model", (reply) => {
      const response = { id: secret, incomplete_details: { reason: secret }, output: [{ type: secret }] };
      reply.raw(frame({ type: "response.incomplete", response })).end();
    }),
  ];
  expect(attempts.map(({ reason, outcome }) => reason ?? outcome)).toEqual([
    "message",
    "empty",
    "refusal",
    "parse_error",
    "provider_error",
    "http_error",
    "unknown_terminal",
    secret,
  ]);
  // A lab run is logged as one, and is in nothing else below.
  const lab = await person.post("/api/conversations");
  await app.query(`UPDATE "Conversation" SET origin = 'lab' WHERE id = $1`, [lab.id]);
  const labRun = await person.post(`/api/conversations/${lab.id}/turns`, { text: secret, model: "mock/lab" });
  (await provider.next()).text(secret).end();
  await person.ended(labRun.id);

  const seen: Record<string, string> = {};
  for (const path of ["reliability", "reliability/attempts", "reliability/csv", "usage", "usage/csv"]) {
    seen[path] = await (await admin.fetch(`/api/admin/${path}`)).text();
    expect(seen[path]).toContain("mock/other");
  }
  const scrape = (bearer: string) =>
    new Client(app.url).fetch("/api/metrics", { headers: { authorization: `Bearer ${bearer}` } });
  expect((await scrape("wrong")).status).toBe(401);
  seen.metrics = await (await scrape(token)).text();
  expect(seen.metrics).toContain('holdfast_interrupted_with_text_total{model="mock/model"} 2');
  expect(seen.metrics).toContain('holdfast_completed_empty_total{model="mock/model"} 1');
  expect(seen.metrics).toContain('holdfast_attempts_total{model="mock/model",status="incomplete",reason="other"} 1');
  expect(seen.metrics).not.toContain("mock/lab");

  await shareSession(page.context(), admin);
  await page.goto(`${app.url}/admin`);
  await expect(page.getByRole("button", { name: "Interrupted with text 25% 2 of 8 attempts" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Completed but empty 12.5% 1 of 8 attempts" })).toBeVisible();
  const bars = page.getByRole("figure", { name: "Attempts by status" }).getByRole("button");
  const rows = page.getByRole("dialog").locator("tbody tr");
  await bars.last().press("Home");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("There are no such attempts.");
  await page.keyboard.press("Escape");
  await expect(bars.first()).toBeFocused();
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await expect(rows).toContainText(attempts.map(({ id }) => id).reverse());
  seen.dashboard = await page.content();
  await page.keyboard.press("Escape");
  await page.getByLabel("Source").selectOption("Lab and simulated");
  await expect(page.getByText("Simulated", { exact: true })).toBeVisible();
  await expect(page.getByRole("button", { name: "Interrupted with text 100% 1 of 1" })).toBeVisible();
  await page.getByRole("link", { name: "Usage" }).click();
  await expect(page.getByRole("table", { name: "By person" }).getByRole("cell").nth(1)).toHaveText("9");
  seen.usagePage = await page.content();
  await page.close();

  await app.stop();
  seen.log = app.process.output();
  seen.spans = spans;
  const lines = seen.log.split("\n").filter((line) => line.includes('"attempt ended"'));
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    ...attempts.map(({ id, status, lastSeq }) => ({ attemptId: id, status, lastSeq, lab: false })),
    { attemptId: labRun.id, lab: true },
  ]);
  for (const { id } of attempts) expect(spans).toContain(id);
  expect(spans).toContain("gen_ai.usage.output_tokens");
  expect(spans).not.toContain(labRun.id);
  for (const [place, content] of Object.entries(seen)) expect(content, place).not.toMatch(/canary/i);
});
