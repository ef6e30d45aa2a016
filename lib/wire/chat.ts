import { failure, fragments, frame } from "./frame";
import type { Writer } from "./writer";

export function chatWriter(id: string): Writer {
  let calls = 0;
  const envelope = { id, object: "chat.completion.chunk" };
  const chunk = (delta: object, finish: string | null = null): string =>
    frame({ ...envelope, choices: [{ index: 0, delta, finish_reason: finish }] });

  return {
    start: () => [chunk({ role: "assistant", content: "" })],
    text: (content) => [chunk({ content })],
    reasoning: (delta) => [chunk({ reasoning_content: delta })],
    refusal: (refusal) => [chunk({ refusal })],
    call(callId, name, json) {
      const index = calls++;
      return [
        chunk({ tool_calls: [{ index, id: callId, type: "function", function: { name, arguments: "" } }] }),
        ...fragments(json).map((text) => chunk({ tool_calls: [{ index, function: { arguments: text } }] })),
      ];
    },
    unsupported: () => [chunk({ audio: { id: "audio_0" } })],
    end(ending, outputTokens) {
      if (ending === "error") return [frame({ error: { type: "server_error", message: failure } })];
      const reasons = {
        completed: calls ? "tool_calls" : "stop",
        limit: "length",
        filter: "content_filter",
        unknown: "suspended",
      };
      const usage = { prompt_tokens: 10, completion_tokens: outputTokens };
      return [
        chunk({}, reasons[ending]),
        ...(outputTokens === undefined ? [] : [frame({ ...envelope, choices: [], usage })]),
        frame("[DONE]"),
      ];
    },
  };
}
