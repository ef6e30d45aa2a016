import { afterAll, expect, test } from "vitest";
import { schemaProblems } from "@/lib/json/schema";
import { readEvents } from "@/lib/testing/client";
import { startProvider } from "@/lib/testing/provider";
import { startApp } from "./support/app";

const provider = await startProvider();
const app = await startApp({
  env: { OPENAI_BASE_URL: provider.baseUrl, OPENAI_API_KEY: "sk-canary-key", OPENAI_MODEL: "m" },
});
const client = await app.admin();
afterAll(provider.close);

const newTurns = async () => `/api/conversations/${(await client.post("/api/conversations")).id}/turns`;
const refusal = async (response) => ({ status: (await response).status, ...(await (await response).json()).error });

test("a turn answers with its stream, which Last-Event-ID resumes", async () => {
  const turns = await newTurns();
  const response = await client.fetch(turns, {
    json: { text: "a\u0000b \ud83d" },
    headers: { accept: "text/event-stream" },
  });
  const id = response.headers.get("x-attempt-id");
  const exchange = (await provider.next()).text("one \ud83d");
  let seq = 0;
  for await (const event of readEvents(response)) {
    seq = event.seq;
    if (event.type === "text.delta") break;
  }

  const resumed = await client.fetch(`/api/attempts/${id}/events?after=0`, { headers: { "last-event-id": `${seq}` } });
  exchange.text("\ude42 two").finish();
  const frames = await resumed.text();
  expect(frames).toContain(`id: ${seq + 1}\ndata: {"type":"text.delta","delta":"🙂 two"`);
  expect(await client.get(turns.replace("/turns", ""))).toMatchObject({
    title: "a\uFFFDb \uFFFD",
    turns: [{ text: "a\uFFFDb \uFFFD", attempts: [{ id, status: "completed", text: "one 🙂 two" }] }],
  });
});

test("a repeated Idempotency-Key gives the same attempt, ahead of the 409; another body gives 422", async () => {
  const turns = await newTurns();
  const send = (text, key) => client.fetch(turns, { json: { text }, headers: { "idempotency-key": key } });
  const [first, second] = await Promise.all([send("hi", "k"), send("hi", "k")]);
  const { id } = await first.json();
  expect([first.status, second.status, (await second.json()).id]).toEqual([201, 201, id]);
  expect(await refusal(send("other", "k"))).toMatchObject({ status: 422 });
  expect(await refusal(send("hi", "k2"))).toMatchObject({ status: 409, code: "attempt_live" });
  const exchange = await provider.next();
  const stopped = await client.post(`/api/attempts/${id}/stop`);
  await exchange.closed;
  expect(await client.post(`/api/attempts/${id}/stop`)).toEqual(stopped);
  expect(await (await send("hi", "k")).json()).toMatchObject({ id, status: "cancelled", actions: ["retry"] });
  expect(await refusal(client.fetch(`/api/attempts/${id}/continue`, { json: {} }))).toMatchObject({
    status: 409,
    code: "no_output",
  });
});

test.for([
  ['{"text":" "}', 400, "empty"],
  ["", 400, "text"],
  ['{"text":', 400, "not JSON"],
  ['{"text":"hi","modle":"x"}', 400, "modle"],
  ['{"text":"hi","model":"nobody/x"}', 400, "nobody/x"],
  ['{"text":"hi","schema":{"type":"thing"}}', 400, "JSON Schema"],
  ['{"text":"hi","schema":{"$ref":"other.json"}}', 400, "other.json"],
  [`{"text":"hi","schema":{"a":${"[".repeat(9000)}${"]".repeat(9000)}}}`, 400, "nested"],
  [JSON.stringify({ text: "x".repeat(400_001) }), 400, "400,000"],
  [JSON.stringify({ text: "x".repeat(3_000_000) }), 413, "2 MB"],
])("bad request %# is refused with its cause", async ([body, status, cause]) => {
  expect(await refusal(client.fetch(await newTurns(), { body }))).toMatchObject({
    status,
    message: expect.stringContaining(cause),
  });
});

test("a long conversation comes in pages that join up", async () => {
  const turns = await newTurns();
  provider.onRequest((exchange) => exchange.text("ok").finish());
  const texts = Array.from({ length: 33 }, (_, index) => `turn ${index}`);
  for (const text of texts) await client.ended((await client.post(turns, { text })).id);
  provider.onRequest();
  const newest = await client.get(turns.replace("/turns", ""));
  const older = await client.get(turns.replace("/turns", `?cursor=${newest.nextCursor}`));
  expect([...older.turns, ...newest.turns].map(({ text }) => text)).toEqual(texts);
  expect(older.nextCursor).toBeNull();
});

test("another site cannot post, nobody can sign up, and the key reaches neither browser nor log", async () => {
  const foreign = { json: {}, headers: { origin: "https://elsewhere.example" } };
  expect(await refusal(client.fetch("/api/conversations", foreign))).toMatchObject({ status: 403 });
  const stranger = { name: "Stranger", email: "stranger@example.com", password: "long enough" };
  expect((await client.fetch("/api/auth/sign-up/email", { json: stranger })).ok).toBe(false);
  expect((await client.fetch("/api/setup", { json: { ...stranger, token: "guess" } })).status).toBe(403);

  const { id } = await client.ask("hi");
  (await provider.next()).reply(401, { error: { message: "Incorrect API key: sk-canary-key" } });
  const attempt = await client.ended(id);
  expect(attempt).toMatchObject({
    status: "failed_before_output",
    reason: "http_error",
    diagnostics: { problem: "bad_key" },
  });
  expect(JSON.stringify([attempt, await client.get("/api/models"), app.process.output()])).not.toContain("canary");
});

test("an unknown path under /api gets the JSON error, and is not in the OpenAPI document", async () => {
  for (const method of ["GET", "POST", "DELETE"]) {
    const response = await client.fetch("/api/conversation/list", { method });
    expect([response.status, (await response.json()).error.code]).toEqual([404, "not_found"]);
  }
  expect(Object.keys((await client.get("/api/openapi.json")).paths).join()).not.toContain("unknown");
});

test("the OpenAPI document describes the routes, and a real attempt satisfies it", async () => {
  const { paths } = await client.get("/api/openapi.json");
  const { requestBody, responses } = paths["/api/conversations/{id}/turns"].post;
  expect(requestBody.content["application/json"].schema.required).toEqual(["text"]);
  const { id } = await client.ask("hi");
  (await provider.next()).text("hello").finish();
  expect(
    await schemaProblems(
      "test",
      responses[201].content["application/json"].schema,
      JSON.stringify(await client.ended(id)),
    ),
  ).toEqual([]);
  expect(Object.keys(paths)).toEqual(
    expect.arrayContaining(["/api/health", "/api/attempts/{id}/events", "/api/import"]),
  );
});
