import { expect, test } from "vitest";
import { emailsIn } from "./emails";

test.each([
  "a@example.com\r\nb@example.com\n",
  "A@example.com, b@example.com; a@example.com",
  '"Last, First" <a@example.com>; Last, First <b@example.com>',
  "a@example.com, Second Person <b@example.com>",
  "a@example.com\tb@example.com",
])("%j names two people", (text) => {
  expect(emailsIn(text)).toEqual(["a@example.com", "b@example.com"]);
});

test("a mistyped address is kept, so that it is refused by name", () => {
  expect(emailsIn("a.example.com b@example.com")).toEqual(["a.example.com", "b@example.com"]);
});
