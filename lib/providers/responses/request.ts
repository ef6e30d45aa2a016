import { outputLimit } from "../context-window";
import { configured, dataUrl, isEnforceable } from "../prepare";
import type { AnsweredCall, Message, RoundRequest } from "../types";
import type { Item } from "./events";
import { messageParts } from "./items";

export function responsesBody(request: RoundRequest): Record<string, unknown> {
  const { model, system, messages, tools, schema, effort, temperature, summaries } = request;
  const reasoning = {
    ...(summaries && { summary: "auto" }),
    ...configured(model, "reasoning"),
    ...(effort && { effort }),
  };
  const limit = outputLimit(model);
  return {
    model: model.name,
    stream: true,
    // OpenAI keeps every response unless told otherwise.
    store: false,
    input: messages.flatMap(inputItems),
    ...(system && { instructions: system }),
    ...(limit && { max_output_tokens: limit }),
    ...((summaries || effort) && { reasoning }),
    ...(temperature !== undefined && { temperature }),
    ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", strict: false, ...tool })) }),
    ...(schema && { text: { format: { type: "json_schema", name: "answer", schema, strict: isEnforceable(schema) } } }),
  };
}

function inputItems(message: Message): object[] {
  if (message.role === "user") {
    const images = message.images?.map((image) => ({ type: "input_image", image_url: dataUrl(image), detail: "auto" }));
    const content = images?.length ? [...images, { type: "input_text", text: message.text }] : message.text;
    return [{ role: "user", content }];
  }
  const { text, calls, providerItems } = message;
  const own = ownItems(providerItems, calls);
  // A continued answer's text begins before the round that these items come from.
  const ownText = messageParts(own ?? [])
    .map((part) => part.text ?? "")
    .join("");
  const earlier = text.endsWith(ownText) ? text.slice(0, text.length - ownText.length) : "";
  const said = [
    ...(earlier ? [{ type: "message", role: "assistant", content: earlier }] : []),
    ...(own ?? calls.map(callItem)),
  ];
  return [...said, ...calls.map(({ id, result }) => ({ type: "function_call_output", call_id: id, output: result }))];
}

/** The model's own items in their order, if they still agree with the calls that are answered. */
function ownItems(providerItems: unknown, calls: AnsweredCall[]): Item[] | undefined {
  if (!Array.isArray(providerItems)) return undefined;
  const items = providerItems as Item[];
  const isCall = (item: Item): boolean => item.type === "function_call";
  if (items.filter(isCall).length !== calls.length) return undefined;
  const waiting = calls.map(callItem);
  // With nothing stored, reasoning is refused as a bare id, and also without the item that followed it.
  return items
    .slice(0, items.findLastIndex((item) => item.type !== "reasoning") + 1)
    .filter((item) => item.type !== "reasoning" || item.encrypted_content || item.content?.length)
    .map((item) => (isCall(item) ? { ...item, ...waiting.shift() } : item));
}

function callItem(call: AnsweredCall): object {
  return { type: "function_call", call_id: call.id, name: call.name, arguments: call.arguments };
}
