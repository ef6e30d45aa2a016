import { expect, test } from "vitest";
import { chatGpt, smallChat, zipOf } from "@/lib/testing/exported-chats";
import { startRuntime } from "@/lib/testing/in-process";
import { bring, bytesOf } from "@/lib/testing/transfer";

await startRuntime();

const times = (length, make) => Array.from({ length }, (_, n) => make(n));

/** The most processor time between two turns of the event loop. Unlike the clock, a busy machine adds little to it. */
async function longestStallMs(work) {
  let [longest, since] = [0, process.cpuUsage()];
  const measure = () => {
    longest = Math.max(longest, process.cpuUsage(since).user / 1000);
    since = process.cpuUsage();
  };
  const timer = setInterval(measure, 1);
  await work().finally(() => clearInterval(timer));
  measure();
  return longest;
}

const part = (n) => [`${n}`, n ? `${n - 1}` : null, n ? "assistant" : "user", "word ".repeat(60)];

test.each([
  ["an answer in 8,000 parts", () => chatGpt("parts", times(8000, part)), /"imported":1/],
  [
    "a message with 900,000 faults",
    () => smallChat("faults", "", { content: { content_type: "text", parts: Array(900_000).fill(1) } }),
    /over 100000 JSON values in one message/,
  ],
  [
    "900,000 presets",
    () =>
      zipOf({
        "conversations.json": [],
        "holdfast-settings.json": { instructions: "", presets: times(9e5, () => []) },
      }),
    /over 1,000 presets/,
  ],
])("%s does not hold up the process", async (_kind, make, expected) => {
  const file = bytesOf(await make());
  let outcome: string;
  const stall = await longestStallMs(async () => {
    outcome = await bring(file).then(JSON.stringify, String);
  });
  expect(stall).toBeLessThan(1000);
  expect(outcome).toMatch(expected);
});
