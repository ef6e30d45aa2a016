import { stringify } from "lossless-json";
import type { Ending } from "@/lib/protocol/status";
import { type DraftCall, itemSize, type Output } from "../decode/output";
import type { Reader } from "../dialect";

export type Block = {
  type?: string;
  text?: string;
  thinking?: string;
  signature?: string;
  data?: string;
  id?: string;
  name?: string;
  input?: object;
};

type Usage = Partial<Record<`${"input" | "output" | "cache_creation_input" | "cache_read_input"}_tokens`, number>>;
type Stop = { stop_reason?: string; stop_details?: { explanation?: string } };

type AnthropicEvent = {
  type?: string;
  index?: number;
  message?: Stop & { id?: string; content?: Block[]; usage?: Usage };
  content_block?: Block;
  delta?: Block & Stop & { partial_json?: string; citation?: unknown };
  usage?: Usage;
  error?: unknown;
};

const successes = new Set(["end_turn", "tool_use", "stop_sequence"]);
/** `refusal` is a classifier stopping the stream, not an answer. */
const limits = new Set([
  "max_tokens",
  "model_context_window_exceeded",
  "pause_turn",
  "refusal",
  "schema_enforcement_failed",
  "compaction",
  "server_timeout",
]);

export class AnthropicReader implements Reader {
  private readonly blocks = new Map<number | undefined, Block>();
  /** `streamed` says that the arguments come in deltas, and replace the block's own. */
  private readonly calls = new Map<number | undefined, { call: DraftCall; streamed?: true }>();
  private readonly thinking: Block[] = [];
  private readonly usage: Usage = {};
  private stopReason: string | undefined;

  constructor(private readonly output: Output) {}

  event(event: AnthropicEvent): Ending | undefined {
    switch (event.type) {
      case "content_block_delta":
        return void this.delta(event.index, event.delta ?? {});
      case "content_block_start":
        return void this.start(event.index, event.content_block ?? {});
      case "message_start":
        this.output.named(event.message?.id);
        for (const [index, block] of (event.message?.content ?? []).entries()) this.start(index, block);
        return void this.note(event.message, event.message?.usage);
      case "message_delta":
        return void this.note(event.delta, event.usage);
      case "message_stop":
        return this.stop();
      case "content_block_stop":
      case "ping":
        return undefined;
      default:
        if (event.type !== "error" && !event.error) return this.output.skip();
        this.output.terminal("error");
        return this.output.fail(event);
    }
  }

  /** A stop reason without `message_stop` confirms nothing. */
  ending(): undefined {}

  providerItems(): Block[] {
    return this.thinking;
  }

  private start(index: number | undefined, block: Block): void {
    const { output } = this;
    output.size += itemSize + (block.data?.length ?? 0);
    this.blocks.set(index, block);
    if (block.type === "text") output.add("text.delta", block.text);
    else if (block.type === "thinking" || block.type === "redacted_thinking") {
      this.thinking.push(block);
      output.add("reasoning.delta", block.thinking);
    } else if (block.type === "tool_use") {
      const call = output.openCall(block.id, block.name);
      if (Object.keys(block.input ?? {}).length > 0) call.arguments = output.count(String(stringify(block.input)));
      this.calls.set(index, { call });
    } else output.unsupported(block.type);
  }

  private delta(index: number | undefined, delta: NonNullable<AnthropicEvent["delta"]>): void {
    const { output } = this;
    const block = this.blocks.get(index) ?? {};
    if (delta.type === "text_delta") output.add("text.delta", delta.text);
    else if (delta.type === "citations_delta") output.cite([delta.citation]);
    else if (delta.type === "thinking_delta") {
      output.add("reasoning.delta", delta.thinking);
      block.thinking = (block.thinking ?? "") + (delta.thinking ?? "");
    } else if (delta.type === "signature_delta") {
      block.signature = (block.signature ?? "") + output.count(delta.signature ?? "");
    } else if (delta.type === "input_json_delta") {
      // A server's own tools stream their input too, and have no call here.
      const json = output.count(delta.partial_json ?? "");
      const entry = this.calls.get(index);
      if (!entry || json === "") return;
      entry.call.arguments = entry.streamed ? entry.call.arguments + json : json;
      entry.streamed = true;
    } else output.skip();
  }

  private note(stop: Stop | undefined, counts: Usage | undefined): void {
    this.stopReason = stop?.stop_reason ?? this.stopReason;
    if (stop?.stop_details?.explanation) this.output.diagnostics.message = String(stop.stop_details.explanation);
    if (!counts) return;
    const usage = Object.assign(this.usage, Object.fromEntries(Object.entries(counts).filter(([, n]) => n !== null)));
    const {
      input_tokens: fresh = 0,
      cache_read_input_tokens: read = 0,
      cache_creation_input_tokens: written = 0,
    } = usage;
    this.output.usage(fresh + read + written, usage.output_tokens, { read, written });
  }

  private stop(): Ending {
    const reason = this.stopReason ?? "message_stop";
    this.output.terminal(reason);
    if (successes.has(reason)) return { kind: "completed" };
    return limits.has(reason) ? { kind: "incomplete", reason } : { kind: "broken", reason: "unknown_terminal" };
  }
}
