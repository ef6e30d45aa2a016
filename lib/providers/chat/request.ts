import { vendorOf } from "@/lib/config/providers";
import { outputLimit } from "../context-window";
import { dataUrl, isEnforceable } from "../prepare";
import type { Message, RoundRequest } from "../types";
import type { ChatItems } from "./events";

export function chatBody(request: RoundRequest): Record<string, unknown> {
  const { model, system, messages, tools, schema, effort, temperature, echoesReasoning } = request;
  const { provider } = model;
  const vendor = vendorOf(provider);
  const limit = outputLimit(model);
  const last = messages.at(-1);
  const prefilled = provider.prefill && last?.role === "assistant" && last.calls.length === 0;
  return {
    model: model.name,
    stream: true,
    messages: [
      ...(system ? [{ role: "system", content: system }] : []),
      ...messages
        .flatMap((message, index) => chatMessages(message, request.verbatim ? undefined : messages[index + 1]))
        .map((message) =>
          echoesReasoning && message.role === "assistant" ? { reasoning_content: "", ...message } : message,
        ),
    ],
    ...(prefilled && { continue_final_message: true, add_generation_prompt: false }),
    ...(provider.streamUsage !== false && { stream_options: { include_usage: true } }),
    // Other servers refuse the field.
    ...(vendor === "openai" && { store: false }),
    ...(limit && {
      [provider.limitField ?? (vendor === "openai" || vendor === "azure" ? "max_completion_tokens" : "max_tokens")]:
        limit,
    }),
    ...(effort && { reasoning_effort: effort }),
    ...(temperature !== undefined && { temperature }),
    ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", function: tool })) }),
    ...(schema && {
      response_format: { type: "json_schema", json_schema: { name: "answer", schema, strict: isEnforceable(schema) } },
    }),
  };
}

function chatMessages(message: Message, next: Message | undefined): Record<string, unknown>[] {
  const { text } = message;
  if (message.role === "user") {
    const images = message.images?.map((image) => ({ type: "image_url", image_url: { url: dataUrl(image) } }));
    return [{ role: "user", content: images?.length ? [...images, { type: "text", text }] : text }];
  }
  if (message.calls.length === 0) return [{ role: "assistant", content: text }];

  const { extraContent, ...reasoning } = (message.providerItems ?? {}) as Partial<ChatItems>;
  const calls = message.calls.map(({ id, name, arguments: json }, index) => ({
    id,
    type: "function",
    function: { name, arguments: json },
    extra_content: extraContent?.[index] ?? undefined,
  }));
  return [
    { role: "assistant", content: text || null, tool_calls: calls, ...reasoning },
    ...message.calls.map(({ id, result }) => ({ role: "tool", tool_call_id: id, content: result })),
    // Strict chat templates refuse a user message straight after a tool's.
    ...(next?.role === "user" ? [{ role: "assistant", content: "(The answer stopped here.)" }] : []),
  ];
}
