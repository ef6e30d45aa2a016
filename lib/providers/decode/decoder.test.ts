import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cleanText } from "@/lib/protocol/text";
import { apis, readStream } from "@/lib/testing/round";
import { createWriter } from "@/lib/wire";
import { maxOutputSize } from "./output";
import { recogniseCapture, replayRound } from "./replay";

const seeded = { seed: 20, numRuns: 150 };

function stream(api, deltas, ending = "completed") {
  const writer = createWriter(api, "r");
  return [...writer.start(), ...deltas.flatMap(writer.text), ...(ending ? writer.end(ending) : [])];
}

describe.each(apis)("%s", (api) => {
  const pieces = fc.array(
    fc.constantFrom("ha ", "雪", "🙂", "\ud83d", "\ude42", "\0", "\n\n", "\r", "data: x", "<", '"'),
    { maxLength: 12 },
  );

  test("any split of the bytes gives the whole text, cleaned", () => {
    const property = fc.property(pieces, fc.array(fc.nat(), { maxLength: 30 }), (deltas, points) => {
      const bytes = Buffer.from(stream(api, deltas).join(""));
      const cuts = [0, ...points.map((point) => point % bytes.length).sort((a, b) => a - b)];
      const { attempt, timeline } = replayRound(
        cuts.map((cut, index) => bytes.subarray(cut, cuts[index + 1])),
        api,
      );
      expect(attempt).toMatchObject({ status: "completed", text: cleanText(deltas.join("")) });
      for (const { delta } of timeline.flatMap((step) => step.deltas))
        expect(delta === cleanText(delta) && delta !== "").toBe(true);
    });
    fc.assert(property, seeded);
  });

  test("at every cut the text never shrinks, and success needs the terminal event", () => {
    const frames = stream(api, ["雪", "🙂", " ok"]);
    const bytes = Buffer.from(frames.join(""));
    const confirmedAt = bytes.length - (api === "chat" ? frames.at(-1).length : 0);
    let before = "";
    for (let cut = 0; cut <= bytes.length; cut++) {
      const { text, status } = replayRound([bytes.subarray(0, cut)], api).attempt;
      expect([text.startsWith(before), status === "completed"]).toEqual([true, cut >= confirmedAt]);
      before = text;
    }
    expect(before).toBe("雪🙂 ok");
  });

  test("an event with any field replaced by anything never throws, and never touches earlier text", () => {
    const writer = createWriter(api, "r");
    const head = [...writer.start(), ...writer.text("kept")];
    const tail = [
      ...writer.reasoning("r"),
      ...writer.call("c", "f", "{}"),
      ...writer.end("completed", { usage: { inputTokens: 10, outputTokens: 5 } }),
    ];
    const property = fc.property(fc.nat(), fc.nat(), fc.jsonValue({ maxDepth: 2 }), (which, field, value) => {
      let fields = 0;
      const index = which % tail.length;
      const damaged = tail[index].replace(/\{.*/, (json) =>
        JSON.stringify(JSON.parse(json), (key, old) => (key && fields++ === field % 14 ? value : old)),
      );
      const attempt = readStream(api, head, tail.with(index, damaged));
      expect(attempt.text).toMatch(/^kept/);
      expect(attempt.text + attempt.reasoning).not.toContain("[object");
    });
    fc.assert(property, { ...seeded, numRuns: 500 });
  });

  test.each(["text", "reasoning", "arguments"])("endless %s ends at the cap, with the text kept", (kind) => {
    const writer = createWriter(api, "r");
    const block = "x".repeat(maxOutputSize / 4);
    const more = () =>
      kind === "arguments"
        ? Array.from({ length: 3000 }, () => writer.call("c", "f", "{}")).flat()
        : writer[kind](block);
    const attempt = readStream(api, writer.text("kept"), ...Array.from({ length: 5 }, more), writer.end("completed"));
    expect([attempt.status, attempt.reason, attempt.text.slice(0, 4)]).toEqual([
      "interrupted",
      "output_too_large",
      "kept",
    ]);
  });

  test.each([
    ["<!doctype html>\n<p>Rate limit</p>", "parse_error", "wrong_base_url"],
    ['{"error":"Unexpected endpoint or method."}', "provider_error", "wrong_base_url"],
    ['{"error":{"code":"insufficient_quota"}}', "provider_error", "no_quota"],
    ["", "no_terminal", undefined],
  ])("a 200 with the body %j is no success", (body, reason, problem) => {
    const attempt = readStream(api, body);
    expect([attempt.status, attempt.reason, attempt.diagnostics.problem]).toEqual([
      "failed_before_output",
      reason,
      problem,
    ]);
  });

  test("the dialect is recognised by its shape", () => {
    expect(recogniseCapture(Buffer.from(stream(api, ["a"]).join("")))).toBe(api);
  });
});

test.each([
  [["<think>x</th", "ink>ok"], "x", "ok"],
  [["\n<thi", "nk>a < b</think>", "\n\n", "ok"], "a < b", "ok"],
  [["<th"], "", "<th"],
  [["<think>x</th"], "x</th", ""],
  [["<th", "ead>"], "", "<thead>"],
  [["  ", " indented"], "", "   indented"],
  [["`<think>", "x</think>`"], "", "`<think>x</think>`"],
  [["<think>x</think>```\n<think>y</think>\n```"], "x", "```\n<think>y</think>\n```"],
])(
  "think tags in %j are sorted alike however they are split, and nothing held back is lost",
  (deltas, reasoning, text) => {
    expect(readStream("chat", stream("chat", deltas, ""))).toMatchObject({ reasoning, text });
    expect(readStream("chat", stream("chat", [...deltas.join("")], ""))).toMatchObject({ reasoning, text });
  },
);

test("a call's id, name and arguments are cleaned too", () => {
  const writer = createWriter("chat", "r\0");
  const { toolCalls, diagnostics } = readStream(
    "chat",
    writer.call("c\0", "f\ud83d", '{"a":"\0"}'),
    writer.end("completed"),
  );
  expect(toolCalls).toMatchObject([{ id: "c\uFFFD", name: "f\uFFFD", arguments: '{"a":"\uFFFD"}' }]);
  expect(diagnostics.responseId).toBe("r\uFFFD");
});

const wholeAnswers = {
  responses: {
    status: "completed",
    output: [
      { type: "reasoning", summary: [{ text: "hm" }] },
      { type: "message", content: [{ type: "output_text", text: "ok" }] },
      { type: "function_call", call_id: "c", name: "f", arguments: '{"a":1}' },
    ],
  },
  chat: {
    choices: [
      {
        finish_reason: "tool_calls",
        message: {
          content: "ok",
          reasoning: "hm",
          tool_calls: [{ id: "c", function: { name: "f", arguments: '{"a":1}' } }],
        },
      },
    ],
  },
  anthropic: {
    type: "message",
    stop_reason: "tool_use",
    content: [
      { type: "thinking", thinking: "hm" },
      { type: "text", text: "ok" },
      { type: "tool_use", id: "c", name: "f", input: { a: 1 } },
    ],
  },
};

test.each(apis)("a %s server that ignores `stream` is read, and its cut body is no success", (api) => {
  const body = JSON.stringify(wholeAnswers[api], null, 2);
  expect(readStream(api, body.slice(0, 30), body.slice(30))).toMatchObject({
    status: "completed",
    text: "ok",
    reasoning: "hm",
    toolCalls: [{ id: "c", name: "f", arguments: '{"a":1}' }],
  });
  expect(readStream(api, body.slice(0, -1)).status).toBe("failed_before_output");
});
