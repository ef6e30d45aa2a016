import { expect, test } from "vitest";
import { z } from "zod";
import { defineTool, ToolFailure } from "./tool";

const throwing = (error) =>
  defineTool({
    name: "charge",
    description: "Charge a card.",
    schema: z.object({}),
    sideEffects: true,
    run: () => Promise.reject(error),
  }).run({}, {});

test("a ToolFailure is the tool's word that nothing happened", async () => {
  expect(await throwing(new ToolFailure("The card was declined."))).toEqual({
    text: "The card was declined.",
    outcome: "refused",
  });
});

test("any other error is no reply, so the outcome stays unknown", async () => {
  await expect(throwing(new Error("socket hang up"))).rejects.toThrow("socket hang up");
});

test("a field that the tool would never get makes the call invalid", async () => {
  const lines = z.array(z.object({ amount: z.number() })).nullable();
  const schema = z.object({ lines, to: z.string() }).transform(({ to, ...rest }) => ({ ...rest, recipient: to }));
  const { check } = defineTool({ name: "pay", description: "Pay.", schema, sideEffects: true, run: async () => {} });
  expect(await check({ to: "a", lines: [{ amount: 5 }] })).toEqual([]);
  expect(await check({ to: "a", lines: [{ amount: 5, currency: "EUR" }] })).toEqual([
    'This tool has no field "currency"',
  ]);
});
