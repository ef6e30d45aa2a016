import { failure, fragments, frame } from "./frame";
import type { Writer } from "./writer";

export function anthropicWriter(id: string): Writer {
  let index = -1;
  let open: string | undefined;
  let called = false;
  const event = (type: string, fields?: object): string => frame({ type, ...fields }, type);
  const delta = (fields: object): string => event("content_block_delta", { index, delta: fields });
  const close = (): string[] => (open ? [event("content_block_stop", { index })] : []);

  function begin(type: string, fields: object): string[] {
    const frames = [...close(), event("content_block_start", { index: ++index, content_block: { type, ...fields } })];
    open = type;
    return frames;
  }

  function say(type: "text" | "thinking", text: string): string[] {
    return [...(open === type ? [] : begin(type, { [type]: "" })), delta({ type: `${type}_delta`, [type]: text })];
  }

  return {
    start: () => [event("message_start", { message: { id, type: "message", role: "assistant", content: [] } })],
    text: (text) => say("text", text),
    reasoning: (text) => say("thinking", text),
    // This dialect has no refusal of its own: the model declines in ordinary text.
    refusal: (text) => say("text", text),
    call(callId, name, json) {
      called = true;
      return [
        ...begin("tool_use", { id: callId, name, input: {} }),
        ...fragments(json).map((text) => delta({ type: "input_json_delta", partial_json: text })),
      ];
    },
    unsupported: () => begin("server_tool_use", { id: "srvtoolu_0", name: "web_search", input: {} }),
    end(ending, outputTokens) {
      if (ending === "error") return [event("error", { error: { type: "api_error", message: failure } })];
      const reasons = {
        completed: called ? "tool_use" : "end_turn",
        limit: "max_tokens",
        filter: "refusal",
        unknown: "suspended",
      };
      const usage = outputTokens === undefined ? undefined : { input_tokens: 10, output_tokens: outputTokens };
      return [
        ...close(),
        event("message_delta", { delta: { stop_reason: reasons[ending] }, usage }),
        event("message_stop"),
      ];
    },
  };
}
