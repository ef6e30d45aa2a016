import { afterAll, expect, test } from "vitest";
import { config } from "@/lib/config";
import { demoModel } from "@/lib/demo/model";
import { scenarios } from "@/lib/demo/scenarios";
import { ask, ended, runtime, startRuntime, userId } from "@/lib/testing/in-process";
import { startProvider } from "@/lib/testing/provider";
import { followAttempt } from "./commands";

const provider = await startProvider();
config().providers.push({ ...provider.model().provider, models: ["model"] });
await startRuntime();
afterAll(provider.close);

async function answer(text, schema = { type: "object" }) {
  const { id } = await ask("As JSON, please", { schema });
  (await provider.next()).text(text).finish();
  return ended(id);
}

test("a valid answer has the numbers that the model wrote", async () => {
  const { structured } = await answer('```json\n{"id":9007199254740991,"price":19.90,"atoms":6.022e23}\n```');
  expect(structured).toEqual({ state: "valid", value: { id: 9007199254740991, price: 19.9, atoms: 6.022e23 } });
});

test.for(["1445078208190291973", "1e999"])(
  "an answer with %s stays a draft, in the model's own text",
  async (number) => {
    expect(await answer(`{"id":${number}}`)).toMatchObject({
      status: "completed",
      text: `{"id":${number}}`,
      structured: { state: "draft", errors: [expect.stringContaining(`${number} would be rounded`)] },
    });
  },
);

test("another answer ends while those with an endless pattern are still being checked", async () => {
  const schema = { type: "string", pattern: "^(\\w+\\s?)*$" };
  const begin = async (options) => ({ ...(await ask("Hello", options)), exchange: await provider.next() });
  const [quick, ...slow] = [await begin(), await begin({ schema }), await begin({ schema })];
  const order = [];
  const [quickEnding, ...slowEndings] = [quick, ...slow].map(({ id }) => ended(id).finally(() => order.push(id)));
  for (const { exchange } of slow) exchange.text(`"${"a".repeat(60)}!"`).finish();
  expect(await Promise.race(slowEndings)).toMatchObject({ status: "completed", structured: { state: "draft" } });
  quick.exchange.text("Hi").finish();
  await Promise.all([quickEnding, ...slowEndings]);
  expect(order[1]).toBe(quick.id);
});

test.each([
  ["the rest", '{"port":"Ber', 'gen"}', { port: "Bergen" }],
  ["nothing, after a whole value", '{"port":"Bergen"}', "", { port: "Bergen" }],
  ["the rest in a fence", '{"port":"Ber', '```json\ngen"}\n```', { port: "Bergen" }],
  ["the rest in a second fence", '```json\n{"port":"Ber', '```json\ngen"}\n```', { port: "Bergen" }],
  ["a fresh value", '{"port":"Ber', '```json\n{\n  "port": "Bodø"\n}\n```', { port: "Bodø" }],
  ["only an inner value", '{"port":', '{"name":"Bergen"}', undefined],
  ["a remark", '{"port":"Bergen"}', "That should be Bodø.", undefined],
])("JSON that is continued with %s", async (_name, start, rest, value) => {
  const { id } = await ask("As JSON, please", { schema: { type: "object" } });
  (await provider.next()).text(start).end();
  await ended(id);
  const next = await followAttempt(runtime, { userId }, id, "continue");
  const exchange = await provider.next();
  expect(exchange.body.instructions).toContain("JSON Schema");
  expect(exchange.body.text).toBeUndefined();
  exchange.text(rest).finish();
  expect((await ended(next.id)).structured).toMatchObject(value ? { state: "valid", value } : { state: "draft" });
});

test("the simulated model continues its own JSON", async () => {
  const { id } = await ask(scenarios.find((one) => one.id === "output-limit").prompt, {
    model: demoModel,
    schema: { type: "object", properties: { a: { type: "string" }, b: { type: "number" } }, required: ["a", "b"] },
  });
  await ended(id);
  const next = await followAttempt(runtime, { userId }, id, "continue");
  expect((await ended(next.id)).structured.state).toBe("valid");
});
