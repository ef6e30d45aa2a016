import { randomUUID } from "node:crypto";
import { afterAll, describe, expect, test } from "vitest";
import { startBillingServer } from "@/lib/testing/billing-server";
import { startProvider } from "@/lib/testing/provider";
import { startApp } from "./support/app";

const [provider, billing] = await Promise.all([startProvider(), startBillingServer()]);
const apis = ["responses", "chat", "anthropic"];
const app = await startApp({
  env: { HOLDFAST_LEASE_SECONDS: "2" },
  yaml: {
    providers: apis.map((api) => ({ id: api, api, baseUrl: provider.baseUrl, models: ["m"] })),
    mcpServers: [{ id: "billing", url: billing.url, approval: "never" }],
  },
});
const client = await app.admin();
afterAll(() => [provider.close(), billing.close()]);

const read = (id) => client.get(`/api/attempts/${id}`);
const reaches = async (id, expected) => {
  await expect.poll(() => read(id)).toMatchObject(expected);
  return read(id);
};

/** A conversation whose model asks for the same charge every time, whatever it has been told. */
async function story(api = "responses") {
  const customer = randomUUID();
  const { id: conversationId } = await client.post("/api/conversations", { title: "Billing" });
  const send = (more, headers) =>
    client.post(`/api/conversations/${conversationId}/turns`, { text: "charge", model: `${api}/m`, ...more }, headers);
  const runs = () => billing.runsFor(customer).length;
  const asksForCharge = async (args = {}) => (await provider.next()).call("charge", { customer, ...args });
  /** Plays the model's part until the attempt ends or waits for the person. */
  const insist = async (id, args) => {
    (await asksForCharge(args)).finish();
    provider.onRequest((exchange) => exchange.text("done").finish());
    const attempt = await reaches(id, { status: expect.stringMatching(/completed|awaiting_approval/) });
    provider.onRequest();
    return attempt;
  };
  return { customer, send, runs, asksForCharge, insist, first: await send() };
}

const started = async ({ customer, asksForCharge, runs }) => {
  const release = billing.hold(customer);
  (await asksForCharge()).finish();
  await expect.poll(runs).toBe(1);
  return release;
};

/** Each breaks the first attempt, and says what it leaves behind. */
const breaks = {
  "before any call": { call: undefined, run: async () => (await provider.next()).text("Let me").end() },
  "after the call, before its round's end": {
    call: { state: "abandoned" },
    run: async (s) => (await s.asksForCharge()).end(),
  },
  "before the model hears": {
    call: { state: "succeeded", heard: false },
    run: async (s) => [(await s.asksForCharge()).finish(), (await provider.next()).reply(400, {})],
  },
  "while the model answers": {
    call: { state: "succeeded", heard: true },
    run: async (s) => [(await s.asksForCharge()).finish(), (await provider.next()).text("Charged").destroy()],
  },
  "by Stop during the tool": {
    call: { state: "unknown" },
    run: async (s) => [await started(s), await client.post(`/api/attempts/${s.first.id}/stop`)],
  },
};

const retry = (s, headers) => client.fetch(`/api/attempts/${s.first.id}/retry`, { json: {}, headers });
const recoveries = {
  Retry: async (s) => s.insist((await (await retry(s)).json()).id),
  Continue: async (s) => {
    const response = await client.fetch(`/api/attempts/${s.first.id}/continue`, { json: {} });
    return response.status === 409 ? response.json() : s.insist((await response.json()).id);
  },
  "a double click": async (s) => {
    const key = { "idempotency-key": randomUUID() };
    const [a, b] = await Promise.all([retry(s, key), retry(s, key)].map(async (response) => (await response).json()));
    expect(a.id).toBe(b.id);
    return s.insist(a.id);
  },
  "two tabs": async (s) => {
    const [won, lost] = (await Promise.all([retry(s), retry(s)])).sort((a, b) => a.status - b.status);
    expect([won.status, lost.status]).toEqual([201, 409]);
    return s.insist((await won.json()).id);
  },
  "an edit": async (s) => s.insist((await s.send({ text: "charge, please", editOf: s.first.turnId })).id),
  "reworded arguments": async (s) => s.insist((await (await retry(s)).json()).id, { note: "again" }),
};

describe.for(apis)("over %s", (api) => {
  describe.for(Object.entries(breaks))("a break %s", ([, { call, run }]) => {
    test.for(Object.entries(recoveries))("then %s charges once", async ([recovery, recover]) => {
      const s = await story(api);
      await run(s);
      expect((await client.ended(s.first.id)).toolCalls).toMatchObject(call ? [call] : []);
      const next = await recover(s);
      expect(s.runs()).toBe(1);

      const ran = call && call.state !== "abandoned";
      if (call?.state === "unknown" && recovery === "Continue") expect(next.error.code).toBe("outcome_unknown");
      else if (ran && (call.state === "unknown" || /edit|reworded/.test(recovery))) {
        expect(next).toMatchObject({ status: "awaiting_approval", toolCalls: [{ earlier: [{ state: call.state }] }] });
      } else
        expect(next).toMatchObject({ status: "completed", toolCalls: [{ state: "succeeded", reused: Boolean(ran) }] });
    });
  });
});

test("a Retry is told what already happened, and a new turn charges again under a new key", async () => {
  const s = await story("chat");
  await breaks["while the model answers"].run(s);
  await client.ended(s.first.id);
  const retried = await (await retry(s)).json();
  const exchange = await provider.next();
  expect(exchange.body.messages.at(-1)).toMatchObject({ role: "tool", content: `charged ${s.customer}` });
  exchange.text("done").finish();
  await client.ended(retried.id);
  const second = await s.insist((await s.send()).id);
  const [one, two] = billing.runsFor(s.customer).map(({ meta }) => meta);
  expect(two).toMatchObject({
    "holdfast/idempotencyKey": second.toolCalls[0].idempotencyKey,
    "holdfast/userId": expect.any(String),
  });
  expect(one["holdfast/idempotencyKey"]).not.toBe(two["holdfast/idempotencyKey"]);
});

test("a result that comes after Stop is recorded, even over the person's guess, and no guess replaces it", async () => {
  const s = await story();
  const release = await started(s);
  const stopped = await client.post(`/api/attempts/${s.first.id}/stop`);
  expect(stopped.actions).toEqual(["retry", "resolve"]);
  const resolve = () => client.post(`/api/tool-calls/${stopped.toolCalls[0].id}/resolve`, { happened: false });
  expect(await resolve()).toMatchObject({ actions: ["retry", "continue"], toolCalls: [{ state: "failed" }] });
  release();
  await reaches(s.first.id, {
    status: "cancelled",
    toolCalls: [{ state: "succeeded", result: `charged ${s.customer}` }],
  });
  expect((await resolve()).toolCalls[0].state).toBe("succeeded");
  expect((await recoveries.Retry(s)).toolCalls[0].reused).toBe(true);
});

test("once the person says that a call did not happen, a Retry runs it under the same key", async () => {
  const s = await story();
  const release = await started(s);
  const [call] = (await client.post(`/api/attempts/${s.first.id}/stop`)).toolCalls;
  await client.post(`/api/tool-calls/${call.id}/resolve`, { happened: false });
  const { id } = await (await retry(s)).json();
  (await s.asksForCharge()).finish();
  await expect.poll(s.runs).toBe(2);
  release();
  (await provider.next()).text("done").finish();
  expect((await client.ended(id)).toolCalls).toMatchObject([{ approval: null, idempotencyKey: call.idempotencyKey }]);
});

test("kill -9 during a tool leaves it unknown; an approval survives it, and a double Approve runs once", async () => {
  const waiting = await story();
  await breaks["while the model answers"].run(waiting);
  await client.ended(waiting.first.id);
  const asked = await recoveries["reworded arguments"](waiting);
  const s = await story();
  const release = await started(s);
  await app.kill();
  release();
  await app.start();

  const lost = await reaches(s.first.id, { reason: "server_lost", toolCalls: [{ state: "unknown" }] });
  const retried = await recoveries.Retry(s);
  expect([retried.status, s.runs()]).toEqual(["awaiting_approval", 1]);
  await client.post(`/api/attempts/${retried.id}/stop`);
  const rerun = () => client.post(`/api/tool-calls/${lost.toolCalls[0].id}/rerun`);
  await Promise.all([rerun(), rerun()]);
  expect((await read(s.first.id)).toolCalls[0].state).toBe("succeeded");
  expect(billing.runsFor(s.customer).map(({ meta }) => meta["holdfast/idempotencyKey"])).toEqual(
    Array(2).fill(lost.toolCalls[0].idempotencyKey),
  );

  const approve = () => client.post(`/api/tool-calls/${asked.toolCalls[0].id}/approve`);
  await Promise.all([approve(), approve()]);
  (await provider.next()).text("done").finish();
  expect(await client.ended(asked.id)).toMatchObject({ status: "completed", toolCalls: [{ state: "succeeded" }] });
  expect(waiting.runs()).toBe(2);
});

test("a reworded call that was denied or left waiting still needs the person next time", async () => {
  const s = await story("chat");
  await breaks["while the model answers"].run(s);
  await client.ended(s.first.id);
  await client.post(`/api/attempts/${(await recoveries["reworded arguments"](s)).id}/stop`);
  const asked = await recoveries["reworded arguments"](s);
  await client.post(`/api/tool-calls/${asked.toolCalls[0].id}/deny`);
  const told = await provider.next();
  expect(told.body.messages.at(-1).content).toContain("denied");
  told.text("ok").finish();
  await client.ended(asked.id);
  expect([(await recoveries["reworded arguments"](s)).status, s.runs()]).toEqual(["awaiting_approval", 1]);
});

test("an unknown tool and invalid arguments run nothing, the model is told, and no transaction waits on a tool", async () => {
  const s = await story("chat");
  const release = billing.hold(s.customer);
  (await s.asksForCharge({ note: `a\u0000b${"x".repeat(60_000)}` }))
    .call("nope", {})
    .call("charge", { customer: 5 })
    .finish();
  await expect.poll(s.runs).toBe(1);
  expect(
    await app.query("SELECT FROM pg_stat_activity WHERE datname = current_database() AND state LIKE 'idle in%'"),
  ).toEqual([]);
  release();
  const told = await provider.next();
  const [long, unknown, invalid] = told.body.messages.slice(-3).map(({ content }) => content);
  expect(long).toMatch(/^a\uFFFDbx+…\n\[Cut at 50000 of 60003 characters.]$/);
  expect(unknown).toContain('no tool named "nope"');
  expect(invalid).toContain("/customer must be string");
  told.text("ok").finish();
  expect((await client.ended(s.first.id)).toolCalls.map(({ state }) => state)).toEqual([
    "succeeded",
    "invalid",
    "invalid",
  ]);
});
