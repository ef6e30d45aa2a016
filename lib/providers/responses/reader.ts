import type { Ending } from "@/lib/protocol/status";
import { label, type Output } from "../decode/output";
import type { Reader } from "../dialect";
import type { Item, Response, ResponsesEvent } from "./events";
import { Items, messageParts } from "./items";
import { Numbering } from "./numbering";
import { TextCheck } from "./text-check";

const mismatch: Ending = { kind: "broken", reason: "text_mismatch" };
/** Known events that carry nothing which the others do not. */
const redundant = /^response\.(content_part|reasoning(_text|_summary_text|_summary_part)?|output_text\.annotation)\./;

export class ResponsesReader implements Reader {
  private readonly numbering = new Numbering();
  private readonly text = new TextCheck((delta) => this.output.add("text.delta", delta));
  private readonly refusal = new TextCheck((delta) => this.output.add("refusal.delta", delta));
  private readonly items: Items;
  /** How often the stream has named its response, or -Infinity once it has used two names. */
  private namings = 0;
  private id: string | undefined;
  /** The last event, if it is unknown and could be a terminal one. */
  private stranger: string | undefined;

  constructor(private readonly output: Output) {
    this.items = new Items(output);
  }

  event(event: ResponsesEvent): Ending | undefined {
    const place = this.numbering.place(event);
    if (place === "repeat") return undefined;
    if (place === "gap") {
      this.output.diagnostics.gap = { expected: this.numbering.expected, received: Number(event.sequence_number) };
      return { kind: "broken", reason: "sequence_gap" };
    }
    this.output.seq = Number.isSafeInteger(event.sequence_number) ? event.sequence_number : undefined;
    this.stranger = undefined;
    return this.dispatch(event);
  }

  ending(): Ending | undefined {
    if (!this.stranger) return undefined;
    this.output.terminal(this.stranger);
    return { kind: "broken", reason: "unknown_terminal" };
  }

  providerItems(): Item[] {
    return this.items.finished;
  }

  private dispatch(event: ResponsesEvent): Ending | undefined {
    switch (event.type) {
      case "response.output_text.delta":
        return void this.text.add(event);
      case "response.refusal.delta":
        return void this.refusal.add(event);
      case "response.reasoning.delta":
      case "response.reasoning_text.delta":
      case "response.reasoning_summary_text.delta":
        return void this.output.add("reasoning.delta", event.delta);
      case "response.reasoning_summary_part.added":
        return void this.output.add("reasoning.delta", event.summary_index ? "\n\n" : "");
      case "response.output_text.done":
        return this.text.matchesPart(event, event.text) ? undefined : mismatch;
      case "response.refusal.done":
        return this.refusal.matchesPart(event, event.refusal) ? undefined : mismatch;
      case "response.output_text.annotation.added":
        return void this.output.cite([event.annotation]);
      case "response.output_item.added":
        return void this.items.added(event);
      case "response.output_item.done":
        return void this.items.done(event);
      case "response.function_call_arguments.delta":
      case "response.function_call_arguments.done":
        return void this.items.arguments(event);
      case "response.created":
      case "response.queued":
      case "response.in_progress":
        return void this.named(event.response?.id);
      case "response.completed":
      case "response.incomplete":
      case "response.failed":
      case "response.cancelled":
        return this.terminal(event.type, event.response ?? {});
      default:
        return this.other(event);
    }
  }

  private other(event: ResponsesEvent): Ending | undefined {
    const type = String(event.type);
    if (type === "error" || type === "response.error" || event.error) {
      this.output.terminal("error");
      return this.output.fail(event);
    }
    if (redundant.test(type)) return undefined;
    if (/^response\.\w+$/.test(type) && !/keep_?alive|heartbeat|ping/.test(type)) this.stranger = type;
    // A hosted tool at work is progress, though we show none of it.
    else if (event.item_id || event.delta) this.output.size += event.delta?.length || 1;
    return this.output.skip();
  }

  private named(id: string | undefined): void {
    if (!id) return;
    this.output.named(id);
    this.id ??= id;
    this.namings = id === this.id ? this.namings + 1 : -Infinity;
  }

  private terminal(type: string, response: Response): Ending {
    const { output } = this;
    output.terminal(type);
    if (this.namings >= 2 && response.id && response.id !== this.id)
      return { kind: "broken", reason: "foreign_terminal" };
    output.named(response.id);
    const { usage } = response;
    if (usage)
      output.usage(usage.input_tokens, usage.output_tokens, { read: usage.input_tokens_details?.cached_tokens });

    // Success takes both the event's type and the response's own status.
    const status = type === "response.completed" ? (response.status ?? "completed") : type.slice("response.".length);
    if (status === "failed" || response.error) return output.fail(response.error);
    if (status === "cancelled") return { kind: "cancelled", reason: "provider_cancelled" };
    if (status !== "completed" && status !== "incomplete") {
      output.terminal(`${type} (${status})`);
      return { kind: "broken", reason: "unknown_terminal" };
    }

    const items = response.output ?? [];
    const parts = messageParts(items);
    if (!this.text.matchesWhole(parts.map((part) => part.text ?? "").join(""))) return mismatch;
    if (!this.refusal.matchesWhole(parts.map((part) => part.refusal ?? "").join(""))) return mismatch;
    this.items.listed(items);
    for (const part of parts) output.cite(part.annotations);
    const reason = response.incomplete_details?.reason;
    return status === "completed" && !reason
      ? { kind: "completed" }
      : { kind: "incomplete", reason: label(reason ?? status) };
  }
}
