import { expect, test } from "vitest";
import { parseExactly, parseKeepingDigits } from "./exact";

test.for(["0", "-1.50", "0.1", "1E3", "9007199254740991", "6.022e23", "1e-300", "0.30000000000000004"])(
  "%s is handed on",
  (number) => expect(parseExactly(`[${number}]`)).toEqual([Number(number)]),
);

test.for([
  "9007199254740993",
  "-1234567890123456789",
  "1234567890123456800",
  "1e999",
  "1e-999",
  "0.1234567890123456789",
])("%s is refused by name, and keeps its digits where it must be repeated", (number) => {
  expect(() => parseExactly(`{"a":[${number}]}`)).toThrow(`The number ${number} would be rounded`);
  expect(parseKeepingDigits(`{"a":[${number},1]}`)).toEqual({ a: [number, 1] });
  expect(parseExactly(`"${number}"`)).toBe(number);
});

test("a field with two values is refused", () => {
  expect(() => parseExactly('{"amount":1,"amount":1000}')).toThrow('"amount" is given twice');
});
