import { Ajv } from "ajv";
import { describe, expect, onTestFinished, test } from "vitest";
import { config } from "@/lib/config";
import { continueInstruction } from "@/lib/prompt/messages";
import { apis, providerForFile, runRound } from "@/lib/testing/round";
import { deltasOf } from "./answers";
import { withFault } from "./faults";
import { demoModel } from "./model";
import { scenarios } from "./scenarios";

config().settings.HOLDFAST_DEMO_DELAY_MS = 0;
const provider = await providerForFile();
const impatient = (scenario) => (scenario.fault?.kind === "stall" ? { idleTimeoutSeconds: 0.5 } : {});
const tools = ["create_invoice", "list_invoices"].map((name) => ({ name, description: "", parameters: {} }));
const user = (text) => ({ role: "user", text });
const assistant = (text, calls = []) => ({ role: "assistant", text, calls });
const ask = (messages, more = {}, model = demoModel) => runRound(model, { messages, tools, ...more });

const faulty = (model, fault) => ({
  ...model,
  transport: (_request, network) => (url, init) => withFault(fault)(() => network(url, init)),
});

const wireLevel = scenarios.filter((scenario) => scenario.answer && !scenario.needsStop);

test.concurrent.each(wireLevel)("$id ends as the catalogue says, and Retry and Continue recover", async (scenario) => {
  const { prompt, schema, answer, expected } = scenario;
  const model = { ...demoModel, provider: { ...demoModel.provider, ...impatient(scenario) } };
  expect(await ask([user(prompt)], { schema }, model)).toMatchObject(expected);
  expect(await ask([user(prompt)], { schema, attempt: { kind: "retry" } })).toMatchObject({
    status: "completed",
    text: answer,
  });
  if (!expected.text || expected.text === answer) return;
  const rest = await ask([user(prompt), assistant(expected.text), user(continueInstruction)], {
    attempt: { kind: "continue" },
  });
  expect([rest.status, expected.text + rest.text]).toEqual(["completed", answer]);
});

describe.each(apis)("laid over a %s provider", (api) => {
  // Only Responses numbers its events, and names its response again at the end.
  const needsNumbers = ["missing_delta", "repeated_delta", "foreign_terminal"];
  const detectable = wireLevel.filter(
    ({ fault }) =>
      fault &&
      fault.kind !== "rate_limit" &&
      (api === "responses" || !needsNumbers.includes(fault.kind)) &&
      (api !== "anthropic" || fault.kind !== "refusal"),
  );

  test.each(detectable)("$id has the same effect", async (scenario) => {
    const round = runRound(faulty(provider.model(api, impatient(scenario)), scenario.fault));
    const exchange = await provider.next();
    exchange.text(...deltasOf(scenario.answer)).finish();
    const { text, status, outcome } = scenario.expected;
    expect(await round).toMatchObject({ text, status, outcome });
  });
});

test("Stop during a stall closes the provider's socket through the fault", async () => {
  const stop = new AbortController();
  const options = {
    signal: stop.signal,
    onDelta: () => stop.abort(),
  };
  const round = runRound(faulty(provider.model("chat"), { kind: "stall", position: 1 }), {}, options);
  await (await provider.next()).text("a", "b").closed;
  expect((await round).text).toBe("a");
});

test.each(scenarios.filter(({ id }) => id.startsWith("invoice")))(
  "$id breaks at its stage",
  async ({ prompt, afterTool, expected }) => {
    const first = await ask([user(prompt)]);
    expect(first.calls.filter((call) => call.whole)).toHaveLength(expected.toolStates.length);
    const heard = [
      user(prompt),
      assistant(
        first.text,
        first.calls.map((call) => ({ ...call, result: '{"number":7}', isError: false })),
      ),
    ];
    const second = afterTool ? await ask(heard) : undefined;
    expect([first.text + (second?.text ?? ""), (second ?? first).reason]).toEqual([expected.text, expected.reason]);

    const retry = await ask(afterTool ? heard : [user(prompt)], { attempt: { kind: "retry" } });
    expect(retry.status).toBe("completed");
    if (afterTool) expect([retry.calls, retry.text]).toEqual([[], expect.stringContaining("| 7 |")]);
    else expect(JSON.parse(retry.calls[0].arguments)).toMatchObject({ customer: "Acme", amount: 1200 });
  },
);

test("it calls only tools that are offered", async () => {
  expect((await ask([user("List my invoices")])).calls).toMatchObject([{ name: "list_invoices", arguments: "{}" }]);
  expect((await ask([user("Create an invoice")], { tools: [] })).calls).toEqual([]);
});

test("it calls any offered tool by name, unless a real provider is set", async () => {
  const parameters = { type: "object", properties: { urgent: { const: true } }, required: ["urgent"] };
  const calls = async (text) =>
    (await ask([user(text)], { tools: [{ name: "open_ticket", description: "", parameters }] })).calls;
  expect(await calls('Call open_ticket {"urgent": false}')).toMatchObject([{ arguments: '{"urgent":false}' }]);
  expect(await calls("Call open_ticket.")).toMatchObject([{ name: "open_ticket", arguments: '{"urgent":true}' }]);
  expect(await calls("Call close_ticket.")).toEqual([]);
  config().providers.push(provider.model().provider);
  onTestFinished(() => void config().providers.pop());
  expect(await calls("Call open_ticket.")).toEqual([]);
});

test("it asks again for an abandoned call, and never for a denied one", async () => {
  const after = (result) =>
    ask([
      user("Create an invoice"),
      assistant("", [{ id: "c", name: "create_invoice", arguments: "{}", result, isError: true }]),
    ]);
  expect((await after("This call never ran, because the answer ended before it started.")).calls).toHaveLength(1);
  expect((await after("The user denied this call. It did not run.")).calls).toEqual([]);
});

test("it answers a schema with matching JSON", async () => {
  const line = {
    type: "object",
    properties: { count: { type: "integer", maximum: 5 }, unit: { enum: ["kg"] } },
    required: ["count"],
  };
  const properties = {
    name: { type: "string", maxLength: 4 },
    lines: { type: "array", minItems: 2, items: { $ref: "#/$defs/line" } },
  };
  const schema = { type: "object", properties, required: ["name", "lines"], $defs: { line } };
  expect(new Ajv().validate(schema, JSON.parse((await ask([user("An order")], { schema })).text))).toBe(true);
});

test("every scenario has its own id and prompt", () => {
  expect(new Set(scenarios.flatMap(({ id, prompt }) => [id, prompt])).size).toBe(scenarios.length * 2);
});
