import { tryParseJson } from "@/lib/json/parse";
import { fragments, frame, simulatedError } from "./frame";
import type { Heading, Writer } from "./writer";

type Block = { type: string; text?: string; thinking?: string } & Record<string, unknown>;

export function anthropicWriter({ id, model, inputTokens }: Heading): Writer {
  const content: Block[] = [];
  let ended: object | undefined;

  const event = (type: string, fields?: object): string => frame({ type, ...fields }, type);
  const delta = (fields: object): string => event("content_block_delta", { index: content.length - 1, delta: fields });
  const close = (): string[] =>
    content.length > 0 ? [event("content_block_stop", { index: content.length - 1 })] : [];
  const whole = (): object => ({ id, type: "message", role: "assistant", model, content, stop_reason: null, ...ended });

  function begin(block: Block): string[] {
    return [...close(), event("content_block_start", { index: content.push(block) - 1, content_block: block })];
  }

  function say(type: "text" | "thinking", text: string): string[] {
    const last = content.at(-1);
    const block: Block = last?.type === type ? last : { type, [type]: "" };
    const frames = block === last ? [] : begin(block);
    block[type] += text;
    return [...frames, delta({ type: `${type}_delta`, [type]: text })];
  }

  return {
    start: () => [
      event("message_start", { message: { ...whole(), usage: inputTokens && { input_tokens: inputTokens } } }),
    ],
    text: (text) => say("text", text),
    reasoning: (text) => say("thinking", text),
    // This dialect has no refusal of its own: the model declines in ordinary text.
    refusal: (text) => say("text", text),
    cite: ({ url, title }) => [
      delta({ type: "citations_delta", citation: { type: "web_search_result_location", url, title } }),
    ],
    call(callId, name, json) {
      const block: Block = { type: "tool_use", id: callId, name, input: {} };
      const frames = begin(block);
      block.input = tryParseJson(json) ?? {};
      return [...frames, ...fragments(json).map((text) => delta({ type: "input_json_delta", partial_json: text }))];
    },
    unsupported: () => begin({ type: "server_tool_use", id: "srvtoolu_0", name: "web_search", input: {} }),
    end(ending, { usage: tokens, error = simulatedError } = {}) {
      if (ending === "error") return [event("error", { error: { type: "api_error", message: error.message } })];
      const reasons = {
        completed: content.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn",
        limit: "max_tokens",
        filter: "refusal",
        unknown: "suspended",
      };
      const usage = tokens && { input_tokens: tokens.inputTokens, output_tokens: tokens.outputTokens };
      ended = { stop_reason: reasons[ending], usage };
      return [
        ...close(),
        event("message_delta", { delta: { stop_reason: reasons[ending] }, usage }),
        event("message_stop"),
      ];
    },
    whole,
  };
}
