import { expect, test } from "vitest";
import { readJson } from "./body";

const read = (count) => readJson(new Request("http://app.test", { method: "POST", body: `[${Array(count).fill(1)}]` }));

test("a body with more values than any real one is refused before anything walks through it", async () => {
  expect(await read(90_000)).toHaveLength(90_000);
  await expect(read(900_000)).rejects.toMatchObject({
    status: 400,
    message: expect.stringContaining("100,000 values"),
  });
});
