import { expect, test } from "vitest";
import { compileSchema } from "./json-schema";

test.each([
  ["^\\d{3}\\-\\d{4}$", "555-0100", "5550100"],
  ["^[\\w-.]+\\@example\\.com$", "a-b.c@example.com", "a b@example.com"],
  ["^\\p{Lu}.$", "Ж😀", "ж😀"],
])("the pattern %s means what its author meant", (pattern, good, bad) => {
  const validate = compileSchema({ type: "string", pattern });
  expect(validate(good)).toEqual([]);
  expect(validate(bad)).toHaveLength(1);
});

test("a pattern that is no regular expression is refused", () => {
  expect(() => compileSchema({ type: "string", pattern: "(" })).toThrow("Invalid regular expression");
});
