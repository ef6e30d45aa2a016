import { fragments, frame, simulatedError } from "./frame";
import type { Heading, Writer } from "./writer";

export function chatWriter({ id, model, created }: Heading): Writer {
  const said = { content: "", reasoning_content: "", refusal: "" };
  const calls: object[] = [];
  const annotations: object[] = [];
  let ended: { reason: string; usage?: object } | undefined;

  const envelope = { id, object: "chat.completion.chunk", created, model };
  const chunk = (delta: object, finish: string | null = null): string =>
    frame({ ...envelope, choices: [{ index: 0, delta, finish_reason: finish }] });

  function say(field: keyof typeof said, delta: string): string[] {
    said[field] += delta;
    return [chunk({ [field]: delta })];
  }

  return {
    start: () => [chunk({ role: "assistant", content: "" })],
    text: (delta) => say("content", delta),
    reasoning: (delta) => say("reasoning_content", delta),
    refusal: (delta) => say("refusal", delta),
    cite({ url, title }) {
      const citation = { url, title: title ?? url, start_index: 0, end_index: 0 };
      annotations.push({ type: "url_citation", url_citation: citation });
      return [chunk({ annotations: annotations.slice(-1) })];
    },
    call(callId, name, json) {
      const index = calls.push({ id: callId, type: "function", function: { name, arguments: json } }) - 1;
      return [
        chunk({ tool_calls: [{ index, id: callId, type: "function", function: { name, arguments: "" } }] }),
        ...fragments(json).map((text) => chunk({ tool_calls: [{ index, function: { arguments: text } }] })),
      ];
    },
    unsupported: () => [chunk({ audio: { id: "audio_0" } })],
    end(ending, { usage: tokens, error = simulatedError } = {}) {
      if (ending === "error") return [frame({ error })];
      const reasons = {
        completed: calls.length > 0 ? "tool_calls" : "stop",
        limit: "length",
        filter: "content_filter",
        unknown: "suspended",
      };
      const usage = tokens && {
        prompt_tokens: tokens.inputTokens,
        completion_tokens: tokens.outputTokens,
        total_tokens: tokens.inputTokens + tokens.outputTokens,
        prompt_tokens_details: { cached_tokens: tokens.cacheReadTokens ?? 0 },
      };
      ended = { reason: reasons[ending], usage };
      return [chunk({}, ended.reason), ...(usage ? [frame({ ...envelope, choices: [], usage })] : []), frame("[DONE]")];
    },
    whole() {
      const message = {
        role: "assistant",
        content: said.content || (calls.length > 0 || said.refusal ? null : ""),
        refusal: said.refusal || null,
        reasoning_content: said.reasoning_content || undefined,
        tool_calls: calls.length > 0 ? calls : undefined,
        annotations,
      };
      const choices = [{ index: 0, message, finish_reason: ended?.reason ?? null }];
      return { ...envelope, object: "chat.completion", choices, usage: ended?.usage };
    },
  };
}
