import { fragments, frame, simulatedError } from "./frame";
import type { Heading, Writer } from "./writer";

const kinds = {
  text: { item: "message", prefix: "msg", events: "output_text", part: "output_text", field: "text" },
  refusal: { item: "message", prefix: "msg", events: "refusal", part: "refusal", field: "refusal" },
  reasoning: { item: "reasoning", prefix: "rs", events: "reasoning_text", part: "reasoning_text", field: "text" },
} as const;

/** The item that deltas are being added to. */
type Open = { kind: keyof typeof kinds; id: string; text: string; annotations: object[] };

export function responsesWriter({ id, model, created, seq: firstSeq }: Heading): Writer {
  let seq = firstSeq;
  const output: object[] = [];
  let open: Open | undefined;
  let ended: object | undefined;

  const event = (type: string, fields: object): string => frame({ type, sequence_number: seq++, ...fields }, type);
  const itemId = (prefix: string): string => `${prefix}_${id}_${output.length}`;
  const at = (item_id: string): object => ({ item_id, output_index: output.length, content_index: 0 });
  const added = (item: object): string =>
    event("response.output_item.added", { output_index: output.length, item: { ...item, status: "in_progress" } });
  const done = (item: object): string =>
    event("response.output_item.done", { output_index: output.push(item) - 1, item });

  function whole(): object {
    const items = open ? [...output, itemOf(open, ended ? "incomplete" : "in_progress")] : output;
    const live = { status: "in_progress", error: null, incomplete_details: null };
    return { id, object: "response", created_at: created, model, output: items, ...live, ...ended };
  }

  function close(status = "completed"): string[] {
    if (!open) return [];
    const { events, field } = kinds[open.kind];
    const frames = [
      event(`response.${events}.done`, { ...at(open.id), [field]: open.text }),
      event("response.content_part.done", { ...at(open.id), part: partOf(open) }),
      done(itemOf(open, status)),
    ];
    open = undefined;
    return frames;
  }

  /** Makes sure that an item of this kind is open. */
  function begin(kind: Open["kind"]): { item: Open; frames: string[] } {
    if (open?.kind === kind) return { item: open, frames: [] };
    const frames = close();
    open = { kind, id: itemId(kinds[kind].prefix), text: "", annotations: [] };
    frames.push(added({ ...itemOf(open, "in_progress"), content: [] }));
    frames.push(event("response.content_part.added", { ...at(open.id), part: partOf(open) }));
    return { item: open, frames };
  }

  function say(kind: Open["kind"], delta: string): string[] {
    const { item, frames } = begin(kind);
    item.text += delta;
    return [...frames, event(`response.${kinds[kind].events}.delta`, { ...at(item.id), delta })];
  }

  function terminal(status: string, fields?: object): string {
    ended = { status, ...fields };
    return event(`response.${status}`, { response: whole() });
  }

  return {
    start: () => ["response.created", "response.in_progress"].map((type) => event(type, { response: whole() })),
    text: (delta) => say("text", delta),
    reasoning: (delta) => say("reasoning", delta),
    refusal: (delta) => say("refusal", delta),
    cite({ url, title }) {
      const { item, frames } = begin("text");
      const annotation = { type: "url_citation", url, title: title ?? url, start_index: 0, end_index: 0 };
      const annotation_index = item.annotations.push(annotation) - 1;
      return [
        ...frames,
        event("response.output_text.annotation.added", { ...at(item.id), annotation_index, annotation }),
      ];
    },
    call(callId, name, json) {
      const frames = close();
      const item = { id: itemId("fc"), type: "function_call", call_id: callId, name };
      return [
        ...frames,
        added({ ...item, arguments: "" }),
        ...fragments(json).map((delta) => event("response.function_call_arguments.delta", { ...at(item.id), delta })),
        event("response.function_call_arguments.done", { ...at(item.id), name, arguments: json }),
        done({ ...item, status: "completed", arguments: json }),
      ];
    },
    unsupported() {
      const frames = close();
      const item = { id: itemId("ig"), type: "image_generation_call", status: "completed", result: "" };
      return [...frames, added(item), done(item)];
    },
    end(ending, { usage: tokens, error = simulatedError } = {}) {
      const usage = tokens && {
        input_tokens: tokens.inputTokens,
        output_tokens: tokens.outputTokens,
        total_tokens: tokens.inputTokens + tokens.outputTokens,
        input_tokens_details: { cached_tokens: tokens.cacheReadTokens ?? 0 },
      };
      if (ending === "error") {
        // OpenAI's SDK throws on the first of these, and takes the second for an event like any other.
        return [
          event("error", { error }),
          terminal(error.code === "cancelled" ? "cancelled" : "failed", { error, usage }),
        ];
      }
      if (ending === "unknown") return [terminal("suspended")];
      if (ending === "completed") return [...close(), terminal("completed", { usage })];
      const details = { reason: ending === "limit" ? "max_output_tokens" : "content_filter" };
      return [...close("incomplete"), terminal("incomplete", { usage, incomplete_details: details })];
    },
    whole,
  };
}

function partOf({ kind, text, annotations }: Open): object {
  return { type: kinds[kind].part, [kinds[kind].field]: text, ...(kind === "text" && { annotations }) };
}

function itemOf(open: Open, status: string): object {
  const type = kinds[open.kind].item;
  return {
    id: open.id,
    type,
    status,
    content: [partOf(open)],
    ...(type === "message" ? { role: "assistant" } : { summary: [] }),
  };
}
