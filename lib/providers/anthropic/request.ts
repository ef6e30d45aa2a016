import { vendorOf } from "@/lib/config/providers";
import { parseKeepingDigits } from "@/lib/json/exact";
import { isObject } from "@/lib/json/parse";
import { outputLimit } from "../context-window";
import { base64, configured, isEnforceable } from "../prepare";
import type { Message, RoundRequest } from "../types";

type Turn = { role: Message["role"]; content: object[] };

export function anthropicBody(request: RoundRequest): Record<string, unknown> {
  const { model, system, messages, tools, schema, effort, temperature, summaries } = request;
  const format = schema && isEnforceable(schema) && { format: { type: "json_schema", schema } };
  const output = { ...configured(model, "output_config"), ...format, ...(effort && { effort }) };
  return {
    model: model.name,
    stream: true,
    max_tokens: outputLimit(model),
    messages: alternating(messages.flatMap(turnsOf)),
    ...(vendorOf(model.provider) === "anthropic" && { cache_control: { type: "ephemeral" } }),
    ...(system && { system }),
    ...(tools.length > 0 && { tools: tools.map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters })) }),
    ...((format || effort) && { output_config: output }),
    ...(summaries && { thinking: configured(model, "thinking") ?? { type: "adaptive", display: "summarized" } }),
    ...(temperature !== undefined && { temperature }),
  };
}

function turnsOf(message: Message): Turn[] {
  // A text block of white space alone is refused.
  const text = message.text.trim() ? [{ type: "text", text: message.text }] : [];
  if (message.role === "user") {
    const images = (message.images ?? []).map((image) => ({
      type: "image",
      source: { type: "base64", media_type: image.mediaType, data: base64(image) },
    }));
    return [{ role: "user", content: [...images, ...text] }];
  }
  const thinking = Array.isArray(message.providerItems) ? message.providerItems : [];
  const uses = message.calls.map(({ id, name, arguments: json }) => ({
    type: "tool_use",
    id,
    name,
    input: inputOf(json),
  }));
  const results = message.calls.map(({ id, result, isError }) => ({
    type: "tool_result",
    tool_use_id: id,
    content: result,
    is_error: isError,
  }));
  return [
    { role: "assistant", content: [...thinking, ...text, ...uses] },
    { role: "user", content: results },
  ];
}

/** Tool results are a user turn here, so the person's next message joins them. */
function alternating(turns: Turn[]): Turn[] {
  const merged: Turn[] = [];
  for (const turn of turns) {
    const last = merged.at(-1);
    if (last?.role === turn.role) last.content.push(...turn.content);
    else if (turn.content.length > 0) merged.push(turn);
  }
  return merged;
}

function inputOf(json: string): object {
  try {
    const input = parseKeepingDigits(json);
    return isObject(input) ? input : {};
  } catch {
    return {};
  }
}
