import { randomUUID } from "node:crypto";
import { afterAll, expect, test } from "vitest";
import { config } from "@/lib/config";
import { startBillingServer } from "@/lib/testing/billing-server";
import { startProvider } from "@/lib/testing/provider";
import { serveRoutes } from "@/lib/testing/routes";
import { mcpServerSchema } from "@/lib/tools/mcp/section";
import { closeTools } from "@/lib/tools/registry";

const [provider, billing] = await Promise.all([startProvider(), startBillingServer()]);
config().providers = ["chat", "anthropic"].map((id) => ({ ...provider.model(id, { id }).provider, models: ["m"] }));
const server = mcpServerSchema.parse({ id: "billing", url: billing.url, approval: "never" });
config().mcpServers = [server];
const { admin: client } = await serveRoutes();
afterAll(() => Promise.all([closeTools(), provider.close(), billing.close()]));

const read = (id) => client.get(`/api/attempts/${id}`);
const lastMessage = ({ body }) => JSON.stringify(body.messages.at(-1));

async function story(model = "chat/m") {
  const customer = randomUUID();
  const { id } = await client.ask("Pay the bill", model);
  return {
    id,
    customer,
    runs: () => billing.runsFor(customer).length,
    /** Answers the next request with a call, and gives that request. */
    async calls(args, tool = "charge") {
      const exchange = await provider.next();
      exchange.call(tool, { customer, ...args }).finish();
      return exchange;
    },
    async answers(attemptId = id) {
      const exchange = await provider.next();
      exchange.text("Done.").finish();
      return { told: lastMessage(exchange), ...(await client.ended(attemptId)) };
    },
  };
}

async function waits(id) {
  await expect.poll(async () => (await read(id)).status).toBe("awaiting_approval");
  return (await read(id)).toolCalls;
}

test.for([
  ["throws after its effect", "charge", { note: "then throw" }, "The bank timed out."],
  ["returns a result that misses its output schema", "pay_out", {}, "-32602"],
])("after a tool %s, asking again needs the person, who sees the error", async ([, tool, args, error]) => {
  const s = await story();
  await s.calls(args, tool);
  expect(lastMessage(await s.calls(args, tool))).toContain("may or may not have taken effect");
  const [first, second] = await waits(s.id);
  expect(first).toMatchObject({ state: "failed", noEffect: false });
  expect(second.earlier).toEqual([
    { arguments: first.arguments, state: "failed", result: expect.stringContaining(error) },
  ]);

  await client.post(`/api/attempts/${s.id}/stop`);
  const retry = await client.post(`/api/attempts/${s.id}/retry`);
  expect(lastMessage(await s.calls(args, tool))).toContain(error);
  const [third] = await waits(retry.id);
  expect(s.runs()).toBe(1);
  await client.post(`/api/tool-calls/${third.id}/approve`);
  await s.answers(retry.id);
  expect(s.runs()).toBe(2);
});

test("an idempotent tool is tried again under the same key, and under no other", async () => {
  const s = await story();
  await s.calls({ note: "then throw" }, "set_plan");
  await s.calls({ note: "then throw" }, "set_plan");
  await s.calls({ note: "reworded" }, "set_plan");
  const [first, second] = await waits(s.id);
  expect([second.state, second.idempotencyKey, s.runs()]).toEqual(["failed", first.idempotencyKey, 2]);
});

test.for([401, 403, 429])("HTTP %i is a plain failure, which may run again under the same key", async (status) => {
  const s = await story();
  await s.calls({ note: `HTTP ${status}` });
  const { toolCalls, actions } = await s.answers();
  expect(toolCalls).toMatchObject([{ state: "failed", noEffect: true, result: expect.stringContaining(`${status}`) }]);
  expect(actions).toEqual(["retry", "continue"]);

  const retry = await client.post(`/api/attempts/${s.id}/retry`);
  await s.calls({ note: `HTTP ${status}` });
  const { idempotencyKey } = toolCalls[0];
  expect((await s.answers(retry.id)).toolCalls).toMatchObject([{ state: "failed", approval: null, idempotencyKey }]);
});

test("a number that would be rounded is never sent, the model is told, and two such calls have two keys", async () => {
  const s = await story("anthropic/m");
  const call = (account) => `{"customer":"${s.customer}","account":${account}}`;
  (await provider.next()).call("charge", call("1234567890123456789")).finish();
  const second = await provider.next();
  expect(second.body.messages.at(-2).content[0].input.account).toBe("1234567890123456789");
  // This server ignores `stream`, so the arguments come as an object.
  const use = `{"type":"tool_use","id":"t2","name":"charge","input":${call("1234567890123456788")}}`;
  second.reply(200, `{"type":"message","stop_reason":"tool_use","content":[${use}]}`);
  await s.calls({ account: 9007199254740991 });

  const { toolCalls } = await s.answers();
  expect(toolCalls).toMatchObject([
    { state: "invalid", result: expect.stringContaining("1234567890123456789 would be rounded") },
    { state: "invalid", arguments: call("1234567890123456788") },
    { state: "succeeded" },
  ]);
  expect(new Set(toolCalls.map((call) => call.idempotencyKey)).size).toBe(3);
  expect(billing.runsFor(s.customer).map(({ account }) => account)).toEqual([9007199254740991]);
});

/** HTTP 502 is no reply: a proxy may have passed the call on. */
async function unknownCall() {
  const s = await story();
  await s.calls({ note: "HTTP 502" });
  const [call] = (await s.answers()).toolCalls;
  expect(call).toMatchObject({ state: "unknown", heard: false });
  return { ...s, rerun: (json) => client.fetch(`/api/tool-calls/${call.id}/rerun`, { json }), call };
}

test("a call that the person marks as done never reads as heard by the model", async () => {
  const { call } = await unknownCall();
  const { toolCalls } = await client.post(`/api/tool-calls/${call.id}/resolve`, { happened: true });
  expect(toolCalls).toMatchObject([{ state: "succeeded", resolved: true, heard: false }]);
});

test("a second run without a reply is counted, and a repeated click does not make a third", async () => {
  const s = await unknownCall();
  for (const _click of [1, 2]) {
    expect((await (await s.rerun({ reruns: 0 })).json()).toolCalls).toMatchObject([{ state: "unknown", reruns: 1 }]);
  }
});

test("an old call is not run again without a warning of a later, reworded success", async () => {
  const s = await unknownCall();
  const retry = await client.post(`/api/attempts/${s.id}/retry`);
  await s.calls({ note: "in other words" });
  await client.post(`/api/tool-calls/${(await waits(retry.id))[0].id}/approve`);
  await s.answers(retry.id);

  const { error } = await (await s.rerun({})).json();
  expect(error).toEqual({ code: "later_call", message: expect.stringMatching(/succeeded.*in other words/) });
  expect((await read(s.id)).toolCalls[0].reruns).toBe(0);
  expect((await (await s.rerun({ anyway: true })).json()).toolCalls[0].reruns).toBe(1);
});

test("a late success that overturns the person's word also stops a repeat that waits for approval", async (t) => {
  const s = await story();
  const release = billing.hold(s.customer);
  await s.calls();
  await expect.poll(s.runs).toBe(1);
  const [call] = (await client.post(`/api/attempts/${s.id}/stop`)).toolCalls;
  await client.post(`/api/tool-calls/${call.id}/resolve`, { happened: false });

  server.approval = "writes";
  t.onTestFinished(() => {
    server.approval = "never";
  });
  const retry = await client.post(`/api/attempts/${s.id}/retry`);
  await s.calls();
  const [repeat] = await waits(retry.id);
  release();
  await expect.poll(async () => (await read(s.id)).toolCalls[0].state).toBe("succeeded");
  await client.post(`/api/tool-calls/${repeat.id}/approve`);
  expect((await s.answers(retry.id)).toolCalls).toMatchObject([{ reused: true }]);
  expect(s.runs()).toBe(1);
});

test("a round with hundreds of calls runs none", async () => {
  const s = await story();
  const exchange = await provider.next();
  for (let count = 0; count < 201; count++) exchange.call("charge", { customer: s.customer });
  exchange.finish();
  expect([(await client.ended(s.id)).reason, s.runs()]).toEqual(["output_too_large", 0]);
});
