import { expect, test } from "vitest";
import { schemaProblems } from "./schema";

const check = (schema, value, person = "a") => schemaProblems(person, schema, JSON.stringify(value));
const endless = [{ pattern: "^(\\w+\\s?)*$" }, `${"a".repeat(60)}!`];

test.each([
  ["^\\d{3}\\-\\d{4}$", "555-0100", "5550100"],
  ["^[\\w-.]+\\@example\\.com$", "a-b.c@example.com", "a b@example.com"],
  ["^\\p{Lu}.$", "Ж😀", "ж😀"],
])("the pattern %s means what its author meant", async (pattern, good, bad) => {
  expect(await check({ type: "string", pattern }, good)).toEqual([]);
  expect(await check({ type: "string", pattern }, bad)).toHaveLength(1);
});

test("a pattern that is no regular expression is refused", async () => {
  expect(await check({ type: "string", pattern: "(" })).toEqual([
    expect.stringContaining("Invalid regular expression"),
  ]);
});

test("a draft 7 enum of 80,000 codes is a schema like any other", async () => {
  const codes = Array.from({ length: 80_000 }, (_, index) => `C${index}`);
  const schema = { $schema: "http://json-schema.org/draft-07/schema#", enum: codes };
  expect(await check(schema, "C79999")).toEqual([]);
  expect(await check(schema, "D1")).toEqual(["The value must be equal to one of the allowed values"]);
});

test("items are equal whatever the order of their fields", async () => {
  const twins = JSON.parse('[{"a":1,"b":2},{"b":2,"a":1}]');
  expect(await check({ uniqueItems: true }, twins)).toEqual(["The value must NOT have duplicate items"]);
  expect(await check({ uniqueItems: true }, [1, "1", [1]])).toEqual([]);
  expect(await check({ uniqueItems: false }, twins)).toEqual([]);
});

test("endless checks hold up neither the event loop nor another person's check", async () => {
  const order = [];
  const slow = [1, 2].map((number) => check(...endless).finally(() => order.push(`slow ${number}`)));
  setImmediate(() => order.push("event loop"));
  await check({ type: "string" }, "quick", "b").then(() => order.push("other person"));
  expect(await slow[1]).toEqual([expect.stringContaining("did not end within")]);
  expect(order).toEqual(["event loop", "slow 1", "other person", "slow 2"]);
});
