import { expect, test } from "vitest";
import { shownAttempts } from "./branch";

test("a chain of any length is shown whole, without the completed attempt beside it", () => {
  const link = (n) => ({ id: `${n}`, continuesId: n ? `${n - 1}` : null, status: "completed" });
  const chain = Array.from({ length: 20_000 }, (_, n) => link(n));
  const retry = { id: "retry", continuesId: null, status: "completed" };
  expect(shownAttempts([...chain, retry], "19999")).toEqual(chain);
});
