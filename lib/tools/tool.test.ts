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
    isError: true,
  });
});

test("any other error is no reply, so the outcome stays unknown", async () => {
  await expect(throwing(new Error("socket hang up"))).rejects.toThrow("socket hang up");
});
