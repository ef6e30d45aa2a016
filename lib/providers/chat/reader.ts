import type { Ending } from "@/lib/protocol/status";
import type { Output } from "../decode/output";
import type { Reader } from "../dialect";
import { Calls } from "./calls";
import type { ChatItems, Chunk, ChunkDelta, ReasoningDetail, Usage } from "./events";

const successes = new Set(["stop", "eos", "eos_token", "tool_calls", "function_call"]);
const limits = new Set(["length", "content_filter", "model_length"]);
const failures = new Set(["error", "abort", "aborted", "insufficient_system_resource"]);
/** A gateway can report `tool_calls` or `stop` for an answer that its upstream cut. */
const nativeLimit = /^(length|max_(output_)?tokens)$/i;

/** A finish reason does not end this dialect's stream: text, usage or an error can follow it. */
export class ChatReader implements Reader {
  private readonly calls: Calls;
  private finish: Ending | undefined;
  private hasOutput = false;
  /** Output came before the finish reason and none after, so it stands even without `[DONE]`. */
  private finishedLast = false;
  private reasoningContent = "";
  private readonly details: ReasoningDetail[] = [];

  constructor(
    private readonly output: Output,
    private readonly trustDone = false,
  ) {
    this.calls = new Calls(output);
  }

  event(chunk: Chunk): Ending | undefined {
    const { output } = this;
    output.named(chunk.id);
    const usage = chunk.usage ?? chunk.x_groq?.usage;
    if (usage)
      output.usage(usage.prompt_tokens, outputTokensOf(usage), { read: usage.prompt_tokens_details?.cached_tokens });
    const choice = chunk.choices?.[0];
    // The text's [1], [2] count in the order of `citations`.
    for (const list of [chunk.citations, chunk.search_results, choice?.delta?.annotations]) output.cite(list);
    if (choice?.delta) this.delta(choice.delta);
    if (choice?.finish_reason) this.finished(choice.finish_reason, choice.native_finish_reason);

    const error = chunk.error || choice?.error || (chunk.object === "error" && chunk);
    if (error) {
      const failure = output.fail(error);
      if (this.finish?.kind === "incomplete") return this.finish;
      output.terminal("error");
      return failure;
    }
    if (!chunk.choices && !usage) output.skip();
    return this.finish?.kind === "broken" ? this.finish : undefined;
  }

  ending(done: boolean): Ending | undefined {
    if (this.finish) return done || this.finishedLast || this.finish.kind !== "completed" ? this.finish : undefined;
    if (!done || !this.trustDone) return undefined;
    this.output.terminal("[DONE]");
    return { kind: "completed" };
  }

  providerItems(): ChatItems {
    return {
      ...(this.reasoningContent && { reasoning_content: this.reasoningContent }),
      ...(this.details.length > 0 && { reasoning_details: this.details }),
      extraContent: this.calls.entries.map((entry) => entry.extraContent ?? null),
    };
  }

  private delta(delta: ChunkDelta): void {
    const { content, reasoning_details: details } = delta;
    // A server that sends several spellings sends the same words in each.
    const reasoning = delta.reasoning_content || delta.reasoning || details?.map(wordsOf).join("");
    if (reasoning) this.output.add("reasoning.delta", reasoning);
    if (delta.reasoning_content) this.reasoningContent += delta.reasoning_content;
    if (details) for (const detail of details) this.keep(detail);

    if (!Array.isArray(content)) this.say("text.delta", content);
    else {
      for (const part of content) {
        if (part.type === "text") this.say("text.delta", part.text);
        else if (part.type === "thinking") this.output.add("reasoning.delta", part.thinking?.map(wordsOf).join(""));
        else this.output.unsupported(part.type);
      }
    }
    this.say("refusal.delta", delta.refusal);
    if (delta.audio) this.output.unsupported("audio");
    if (delta.images?.length) this.output.unsupported("image");

    const fragments = delta.tool_calls ?? (delta.function_call && [{ index: 0, function: delta.function_call }]);
    if (!fragments?.length) return;
    for (const fragment of fragments) this.calls.add(fragment);
    this.sawOutput();
  }

  private say(type: "text.delta" | "refusal.delta", text: string | undefined): void {
    if (!text) return;
    this.output.add(type, text);
    this.sawOutput();
  }

  private sawOutput(): void {
    this.hasOutput = true;
    this.finishedLast = false;
  }

  /** OpenRouter streams each reasoning block in pieces, and wants it back whole. */
  private keep(detail: ReasoningDetail): void {
    const last = this.details.at(-1);
    if (last && last.type === detail.type && last.index === detail.index && detail.type !== "reasoning.encrypted") {
      if (detail.text) last.text = (last.text ?? "") + detail.text;
      if (detail.summary) last.summary = (last.summary ?? "") + detail.summary;
      if (detail.signature) last.signature = detail.signature;
    } else {
      this.output.count(JSON.stringify(detail));
      this.details.push(detail);
    }
  }

  private finished(given: string, native = ""): void {
    // A later `stop` does not undo a cut.
    if (this.finish?.kind === "incomplete") return;
    const reason = successes.has(given) && nativeLimit.test(native) ? native.toLowerCase() : given;
    this.output.terminal(given);
    this.finishedLast = this.hasOutput;
    if (successes.has(reason)) this.finish = { kind: "completed" };
    else if (limits.has(reason) || nativeLimit.test(reason)) this.finish = { kind: "incomplete", reason };
    else this.finish = { kind: "broken", reason: failures.has(reason) ? "provider_error" : "unknown_terminal" };
  }
}

/** xAI and Gemini count reasoning in the total alone. */
function outputTokensOf({
  prompt_tokens: input,
  completion_tokens: output,
  total_tokens: total,
}: Usage): number | undefined {
  return input && total ? Math.max(output ?? 0, total - input) : output;
}

function wordsOf(part: ReasoningDetail): string {
  return part.text ?? part.summary ?? "";
}
