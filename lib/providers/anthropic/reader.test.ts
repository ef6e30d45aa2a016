import { expect, test } from "vitest";
import { readStream } from "@/lib/testing/round";

const read = (...parts) => readStream("anthropic", ...parts);
const say = (text) => ({ type: "content_block_delta", index: 0, delta: { type: "text_delta", text } });
const reason = (stop_reason, usage?) => ({ type: "message_delta", delta: { stop_reason }, usage });
const stop = { type: "message_stop" };

test.each([
  [[{ type: "ping" }, reason("end_turn"), stop], "completed", null],
  [[reason("end_turn")], "interrupted", "no_terminal"],
  [[reason("refusal"), stop], "incomplete", "refusal"],
  [[reason("pause_turn"), stop], "incomplete", "pause_turn"],
  [[reason("new_reason"), stop], "interrupted", "unknown_terminal"],
  [[stop], "interrupted", "unknown_terminal"],
  [[{ type: "error", error: { type: "overloaded_error", message: "Overloaded" } }], "interrupted", "provider_error"],
])("text followed by %j is %s", (events, status, why) => {
  expect(read(say("a"), events)).toMatchObject({ text: "a", status, reason: why });
});

test("a message that is whole at its start is read", () => {
  const content = [{ type: "tool_use", id: "t", name: "f", input: { a: 1 } }];
  expect(read({ type: "message_start", message: { content, stop_reason: "tool_use" } }, stop)).toMatchObject({
    outcome: "tool_call",
    toolCalls: [{ id: "t", arguments: '{"a":1}', whole: true }],
  });
});

test("cached input counts, and later usage overwrites", () => {
  const usage = { input_tokens: 3, cache_read_input_tokens: 100, output_tokens: 1 };
  const attempt = read(
    { type: "message_start", message: { usage } },
    reason("end_turn", { input_tokens: null, output_tokens: 9 }),
    stop,
  );
  expect(attempt.diagnostics.usage).toEqual({ inputTokens: 103, outputTokens: 9, cacheReadTokens: 100 });
});
