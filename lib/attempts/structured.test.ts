import { afterAll, expect, test } from "vitest";
import { config } from "@/lib/config";
import { ask, ended, startRuntime } from "@/lib/testing/in-process";
import { startProvider } from "@/lib/testing/provider";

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
