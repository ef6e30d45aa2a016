import { expect, test } from "vitest";
import { readStream } from "@/lib/testing/round";

const read = (...parts) => readStream("responses", ...parts);
const named = (id, n?) => ({ type: "response.in_progress", sequence_number: n, response: { id } });
const delta = (text, n?, more?) => ({ type: "response.output_text.delta", sequence_number: n, delta: text, ...more });
const done = (text, more?) => ({ type: "response.output_text.done", text, ...more });
const completed = (response = {}, n?) => ({
  type: "response.completed",
  sequence_number: n,
  response: { status: "completed", ...response },
});
const saying = (text) => ({ output: [{ type: "message", content: [{ type: "output_text", text }] }] });

test.each([
  ["the first number seen is the base", [delta("a", 7), delta("b", 8), completed({}, 9)], "ab"],
  [
    "a repeated run of events counts once",
    [1, 2, 1, 2, 3].map((n) => delta("ha ", n)).concat(completed({}, 4)),
    "ha ha ha ",
  ],
  [
    "numbers that two events share are no identity",
    [named("r", 0), delta("ha", 0), delta("ha", 0), completed({}, 9)],
    "haha",
  ],
  [
    "an unknown event takes its number",
    [delta("a", 0), { type: "keepalive", sequence_number: 1 }, completed({}, 2)],
    "a",
  ],
  [
    "an id that changes on every event is no identity",
    [named("1"), named("2"), delta("a"), completed({ id: "3" })],
    "a",
  ],
  ["an id named once is no identity", [named("1"), delta("a"), completed({ id: "2" })], "a"],
  ["the final text supplies what is missing", [delta("a"), completed(saying("abc"))], "abc"],
  ["a part's own repetition supplies it once", [delta("a"), done("ab"), done("ab"), completed(saying("ab"))], "ab"],
  ["an empty final text proves nothing", [delta("a"), done(""), completed({ output: [] })], "a"],
  [
    "texts are compared before cleaning",
    [delta("<think>x</think>a\0"), completed(saying("<think>x</think>a\0"))],
    "a\uFFFD",
  ],
  [
    "parts may overlap",
    [
      delta("a", undefined, { output_index: 0 }),
      delta("b", undefined, { output_index: 1 }),
      done("a", { output_index: 0 }),
      done("b", { output_index: 1 }),
      completed(),
    ],
    "ab",
  ],
  ["nothing after the terminal event is read", [delta("a"), completed(), delta("b"), "data: {\n\n"], "a"],
  ["empty and null frames are skipped", [delta("a"), "data:\n\ndata: null\n\n", completed()], "a"],
])("completed: %s", (_, events, text) => {
  expect(read(events)).toMatchObject({ status: "completed", text });
});

test.each([
  ["a late completed event does not hide a gap", [delta("c", 3), completed({}, 4)], "sequence_gap"],
  ["a gap just before the terminal event is a gap", [completed(saying("abc"), 3)], "sequence_gap"],
  ["completed with a failed status", [completed({ status: "failed" })], "provider_error"],
  ["completed with a live status", [completed({ status: "in_progress" })], "unknown_terminal"],
  [
    "completed for another response",
    [named("r"), named("r"), completed({ id: "other", ...saying("abc") })],
    "foreign_terminal",
  ],
  ["a different final text", [completed(saying("xyz"))], "text_mismatch"],
  ["a different part", [done("b"), completed()], "text_mismatch"],
  ["a flat error", [{ type: "error", code: "server_error", message: "no" }, completed()], "provider_error"],
  ["a delta that is not text", [delta({}), completed()], "parse_error"],
  ["[DONE] alone", ["data: [DONE]\n\n"], "no_terminal"],
])("interrupted: %s", (_, events, reason) => {
  expect(read(delta("a", 1), events)).toMatchObject({ status: "interrupted", reason, text: "a" });
});

test("a delta doubled by a server without numbers is caught by the repetition", () => {
  expect(read(delta("a"), delta("a"), done("a"), completed()).reason).toBe("text_mismatch");
});

test("a response's own status outranks the event's type", () => {
  const cut = { status: "incomplete", incomplete_details: { reason: "steered" } };
  expect(read(delta("a"), completed(cut))).toMatchObject({ status: "incomplete", reason: "steered" });
  expect(read(completed({ status: "cancelled" }))).toMatchObject({ status: "cancelled", reason: "provider_cancelled" });
});

test("diagnostics say where the stream broke", () => {
  expect(read(named("r", 0), delta("a", 1), { type: "new", sequence_number: 2 }, delta("c", 4)).diagnostics).toEqual({
    responseId: "r",
    providerSeq: 1,
    skippedEvents: 1,
    gap: { expected: 3, received: 4 },
  });
  expect(read(delta("a"), { type: "response.paused" }).diagnostics.terminalType).toBe("response.paused");
});

test("a call that the provider marks as cut is not whole, even if it parses", () => {
  const item = { type: "function_call", call_id: "c", name: "f", arguments: "{}", status: "incomplete" };
  expect(read({ type: "response.output_item.done", item }, completed()).toolCalls).toMatchObject([{ whole: false }]);
});
