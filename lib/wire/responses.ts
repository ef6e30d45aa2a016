import type { Item } from "@/lib/providers/responses/events";
import { failure, fragments, frame } from "./frame";
import type { Writer } from "./writer";

const kinds = {
  text: { item: "message", events: "output_text", part: "output_text", field: "text" },
  refusal: { item: "message", events: "refusal", part: "refusal", field: "refusal" },
  reasoning: { item: "reasoning", events: "reasoning_text", part: "reasoning_text", field: "text" },
} as const;

export function responsesWriter(id: string, firstSeq: number): Writer {
  let seq = firstSeq;
  const output: Item[] = [];
  let open: { kind: keyof typeof kinds; text: string } | undefined;

  const event = (name: string, fields: object): string =>
    frame({ type: `response.${name}`, sequence_number: seq++, ...fields }, `response.${name}`);
  const response = (status: string, fields?: object): object => ({
    response: {
      id,
      object: "response",
      created_at: Math.floor(Date.now() / 1000),
      model: "simulated",
      status,
      output,
      ...fields,
    },
  });
  const itemId = (): string => `item_${output.length}`;
  const place = (): object => ({ item_id: itemId(), output_index: output.length, content_index: 0 });
  const added = (item: Item): string =>
    event("output_item.added", { output_index: output.length, item: { id: itemId(), status: "in_progress", ...item } });

  function done(fields: Item): string {
    const item = { id: itemId(), status: "completed", ...fields };
    return event("output_item.done", { output_index: output.push(item) - 1, item });
  }

  function close(): string[] {
    if (!open) return [];
    const { item, events, part, field } = kinds[open.kind];
    const content = { type: part, [field]: open.text };
    const frames = [
      event(`${events}.done`, { ...place(), [field]: open.text }),
      event("content_part.done", { ...place(), part: content }),
      done({ type: item, content: [content], ...(item === "message" ? { role: "assistant" } : { summary: [] }) }),
    ];
    open = undefined;
    return frames;
  }

  function say(kind: keyof typeof kinds, delta: string): string[] {
    const { item, events, part, field } = kinds[kind];
    const frames: string[] = [];
    if (open?.kind !== kind) {
      frames.push(...close(), added({ type: item, content: [] }));
      frames.push(event("content_part.added", { ...place(), part: { type: part, [field]: "" } }));
      open = { kind, text: "" };
    }
    open.text += delta;
    return [...frames, event(`${events}.delta`, { ...place(), delta })];
  }

  return {
    start: () => [event("created", response("in_progress")), event("in_progress", response("in_progress"))],
    text: (delta) => say("text", delta),
    reasoning: (delta) => say("reasoning", delta),
    refusal: (delta) => say("refusal", delta),
    call: (callId, name, json) => [
      ...close(),
      added({ type: "function_call", call_id: callId, name, arguments: "" }),
      ...fragments(json).map((delta) => event("function_call_arguments.delta", { ...place(), delta })),
      event("function_call_arguments.done", { ...place(), arguments: json }),
      done({ type: "function_call", call_id: callId, name, arguments: json }),
    ],
    unsupported: () => [...close(), added({ type: "image_generation_call" }), done({ type: "image_generation_call" })],
    end(ending, outputTokens) {
      const usage = outputTokens === undefined ? undefined : { input_tokens: 10, output_tokens: outputTokens };
      if (ending === "error")
        return [event("failed", response("failed", { error: { code: "server_error", message: failure } }))];
      if (ending === "unknown") return [event("suspended", response("suspended"))];
      if (ending === "completed") return [...close(), event("completed", response("completed", { usage }))];
      const details = { reason: ending === "limit" ? "max_output_tokens" : "content_filter" };
      return [...close(), event("incomplete", response("incomplete", { usage, incomplete_details: details }))];
    },
  };
}
