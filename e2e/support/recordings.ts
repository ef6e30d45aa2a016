// Reads every stream in a folder's manifest.json whole, a byte at a time, and cut short: see docs/providers.md.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Api } from "@/lib/config/providers";
import type { Attempt } from "@/lib/protocol/attempt";
import { recogniseCapture, replayRound } from "@/lib/providers/decode/replay";

type Recording = {
  file: string;
  dialect: Api;
  expect: Pick<Attempt, "status" | "text"> & Partial<Attempt> & { toolCalls: { name: string; arguments: string }[] };
};

/** Found without the code under test: the first frame that can speak of success. */
const successMarks: Record<Api, RegExp> = {
  responses: /"type": ?"response\.completed"/,
  chat: /"finish_reason": ?"(stop|tool_calls|function_call)"/,
  anthropic: /"type": ?"message_stop"/,
};

function checkWhole(attempt: Attempt, { expect }: Recording): void {
  assert.equal(attempt.status, expect.status);
  assert.equal(attempt.reason, expect.reason ?? null);
  assert.equal(attempt.text, expect.text);
  assert.equal(attempt.refusal, expect.refusal ?? "");
  assert.equal(attempt.reasoning.trim(), (expect.reasoning ?? "").trim());
  assert.deepEqual(
    attempt.toolCalls.map(({ name, arguments: json }) => ({ name, arguments: json })),
    expect.toolCalls,
  );
}

/** Cuts at each frame's end, just before and after it, and in the frame's middle. Returns the number of cuts. */
function checkCuts(bytes: Buffer, { dialect, expect }: Recording): number {
  const raw = bytes.toString("latin1");
  const ends = [...raw.matchAll(/\r?\n\r?\n/g)].map((match) => match.index + match[0].length);
  const mark = raw.search(successMarks[dialect]);
  const confirmedAt = mark < 0 ? Infinity : (ends.find((end) => end > mark) ?? Infinity);
  const cuts = [
    0,
    ...ends.flatMap((end, index) => [((ends[index - 1] ?? 0) + end) >> 1, end - 2, end - 1, end, end + 1]),
  ];
  for (const cut of cuts) {
    const { text, status } = replayRound([bytes.subarray(0, cut)], dialect).attempt;
    assert(expect.text.startsWith(text) || "<think>".startsWith(text.trim()), `cut at ${cut}: the text is no prefix`);
    if (status !== "completed") continue;
    assert(expect.status === "completed" && cut >= confirmedAt, `cut at ${cut}: success was invented`);
    assert.equal(text, expect.text, `cut at ${cut}: completed without the whole text`);
  }
  return cuts.length;
}

const folder = process.argv[2];
assert(folder, "Name the folder of recordings: npm run test:recordings -- <folder>");
const recordings: Recording[] = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
let passed = 0;
let cuts = 0;
for (const recording of recordings) {
  try {
    const bytes = readFileSync(join(folder, recording.file));
    assert.equal(recogniseCapture(bytes), recording.dialect);
    checkWhole(replayRound([bytes], recording.dialect).attempt, recording);
    checkWhole(
      replayRound(
        Array.from(bytes, (byte) => Uint8Array.of(byte)),
        recording.dialect,
      ).attempt,
      recording,
    );
    cuts += checkCuts(bytes, recording);
    passed++;
  } catch (error) {
    console.error(`${recording.file}: ${(error as Error).message}`);
  }
}
console.log(`${passed} of ${recordings.length} recordings passed whole, a byte at a time, and at ${cuts} cuts.`);
process.exitCode = passed > 0 && passed === recordings.length ? 0 : 1;
