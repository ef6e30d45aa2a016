import { afterAll, expect, test } from "vitest";
import { ask, ended, startRuntime } from "@/e2e/support/in-process";
import { startProvider } from "@/e2e/support/provider";
import { config } from "@/lib/config";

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

test("other answers end while one is being checked against an endless pattern", async () => {
  const slow = await ask("As JSON, please", { schema: { type: "string", pattern: "^(\\w+\\s?)*$" } });
  const slowExchange = await provider.next();
  const quick = await ask("Hello");
  const quickExchange = await provider.next();
  const order = [];
  const endings = [slow, quick].map(({ id }) => ended(id).finally(() => order.push(id)));
  slowExchange.text(`"${"a".repeat(60)}!"`).finish();
  await slowExchange.closed;
  quickExchange.text("Hi").finish();
  expect(await endings[0]).toMatchObject({ status: "completed", structured: { state: "draft" } });
  expect(order).toEqual([quick.id, slow.id]);
});
