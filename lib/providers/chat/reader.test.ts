import { expect, test } from "vitest";
import { readStream } from "@/lib/testing/round";

const read = (...parts) => readStream("chat", ...parts);
const chunk = (delta, finish_reason?, more?) => ({ choices: [{ delta, finish_reason, ...more }] });
const say = (content) => chunk({ content });
const finish = (reason, native?) => chunk({}, reason, { native_finish_reason: native });
const calls = (...tool_calls) => chunk({ tool_calls });
const DONE = "data: [DONE]\n\n";
const error = { error: { message: "upstream died", code: 502 } };

test.each([
  ["text after the finish reason is kept", [say("a"), finish("stop"), say("b"), DONE], "ab", "completed", null],
  ["a finish reason after output stands without [DONE]", [say("a"), finish("stop")], "a", "completed", null],
  ["not with output after it", [say("a"), finish("stop"), say("b")], "ab", "interrupted", "no_terminal"],
  ["not with no output before it", [finish("stop")], "", "failed_before_output", "no_terminal"],
  ["[DONE] alone confirms nothing", [say("a"), DONE], "a", "interrupted", "no_terminal"],
  ["an error with no choices interrupts", [say("a"), error, DONE], "a", "interrupted", "provider_error"],
  ["an error after stop interrupts", [say("a"), finish("stop"), error, DONE], "a", "interrupted", "provider_error"],
  ["an error after length is a detail", [say("a"), finish("length"), error], "a", "incomplete", "length"],
  ["an error's own text is kept", [{ ...say("a"), ...error }], "a", "interrupted", "provider_error"],
  [
    "an error in a field of its own",
    [say("a"), 'error: {"message":"no"}\n\n', DONE],
    "a",
    "interrupted",
    "provider_error",
  ],
  ["an error event in plain words", [say("a"), "event: error\ndata: no\n\n"], "a", "interrupted", "provider_error"],
  ["an aborted engine", [chunk({ content: "a" }, "abort"), DONE], "a", "interrupted", "provider_error"],
  [
    "an unknown finish reason",
    [say("a"), finish("eos?"), finish("stop"), DONE],
    "a",
    "interrupted",
    "unknown_terminal",
  ],
  ["a cut under a gateway's success", [say("a"), finish("stop", "MAX_TOKENS"), DONE], "a", "incomplete", "max_tokens"],
  ["a later stop does not undo a cut", [say("a"), finish("length"), finish("stop"), DONE], "a", "incomplete", "length"],
  [
    "a filter that flags text already sent",
    [say("a"), finish("stop"), finish("content_filter")],
    "a",
    "incomplete",
    "content_filter",
  ],
  [
    "null fields and a padded [DONE]",
    [
      chunk({ content: "a", tool_calls: null, refusal: null, reasoning_details: null }),
      finish("stop", null),
      "data: [DONE] \n\n",
    ],
    "a",
    "completed",
    null,
  ],
])("%s", (_, events, text, status, reason) => {
  expect(read(events)).toMatchObject({ text, status, reason });
});

test.each([
  [{ reasoning_content: "x" }],
  [{ reasoning: "x", reasoning_content: "x" }],
  [{ reasoning: "x", reasoning_details: [{ type: "reasoning.text", text: "x" }] }],
  [{ reasoning_details: [{ type: "reasoning.summary", summary: "x" }] }],
  [{ content: [{ type: "thinking", thinking: [{ text: "x" }] }] }],
])("reasoning spelt %j is read once", (delta) => {
  expect(read(chunk(delta))).toMatchObject({ reasoning: "x", text: "", status: "failed_before_output" });
});

const f = (name, json) => ({ function: { name, arguments: json } });

test.each([
  [
    "interleaved",
    [
      { index: 0, id: "1", ...f("a", "{") },
      { index: 1, id: "2", ...f("b", "{}") },
      { index: 0, id: "", ...f("", "}") },
    ],
  ],
  [
    "under one index",
    [
      { index: 0, id: "1", ...f("a", "{}") },
      { index: 0, id: "2", ...f("b", "{}") },
    ],
  ],
  ["with neither index nor id", [f("a", "{}"), f("b", "{"), f(null, "}")]],
  [
    "under one id",
    [
      { index: 0, id: "c0", ...f("a", "") },
      { index: 1, id: "c0", ...f("b", {}) },
    ],
  ],
])("two calls %s stay two, each with its own id", (_, fragments) => {
  const { toolCalls } = read(
    fragments.map((fragment) => calls(fragment)),
    finish("stop"),
    DONE,
  );
  expect(toolCalls).toMatchObject(["a", "b"].map((name) => ({ name, arguments: "{}", whole: true })));
  expect(new Set(toolCalls.map((call) => call.id).filter(Boolean)).size).toBe(2);
});

test("cut arguments are not whole, whatever the finish reason", () => {
  const cut = read(calls({ id: "1", ...f("a", '{"text":"ab') }), finish("tool_calls"), DONE);
  expect(cut.toolCalls).toMatchObject([{ arguments: '{"text":"ab', whole: false }]);
  expect(read(calls({ id: "1", ...f("a", "") }))).toMatchObject({
    status: "failed_before_output",
    toolCalls: [{ whole: false }],
  });
});

test("usage is the latest count, not a sum", () => {
  const counted = (n) => ({ choices: [], usage: { prompt_tokens: 5, completion_tokens: n } });
  expect(read(counted(1), counted(2)).diagnostics.usage).toEqual({ inputTokens: 5, outputTokens: 2 });
});
