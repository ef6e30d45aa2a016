import { randomUUID } from "node:crypto";
import { isObject, tryParseJson } from "@/lib/json/parse";
import type { Diagnostics } from "@/lib/protocol/attempt";
import type { Delta } from "@/lib/protocol/events";
import type { Ending } from "@/lib/protocol/status";
import { cleanText, truncate } from "@/lib/protocol/text";
import { describeError } from "../problems";
import type { Citation, RequestedCall, RoundOptions } from "../types";
import { ThinkSplitter } from "./think";

/** In characters of text, reasoning, arguments and opaque items together: several times any model's longest answer. */
export const maxOutputSize = 2_000_000;
/** What an item costs against that cap, so that an endless run of empty ones ends too. */
export const itemSize = 200;

/** In one round. Planning and replaying calls takes time that grows with the square of their number. */
const maxCalls = 200;

const maxCitations = 100;

const needsCleaning = /[\0\uD800-\uDFFF]/;
const endsInHalfPair = /[\uD800-\uDBFF]$/;

/** `cut` is set where the provider itself says that the call is unfinished. */
export type DraftCall = { id: string; name: string; arguments: string; cut?: boolean };

/** Collects what one round produces, whatever the dialect, and passes on clean deltas. */
export class Output {
  readonly diagnostics: Diagnostics = {};
  /** By address, in the order first cited. */
  readonly citations = new Map<string, Citation>();
  /** Grows with all model progress and with nothing else, so the cap and the idle timer both watch it. */
  size = 0;
  /** The provider's number on the event being read. */
  seq: number | undefined;
  private readonly drafts: DraftCall[] = [];
  private readonly halves = { "text.delta": "", "reasoning.delta": "", "refusal.delta": "" };
  private readonly think = new ThinkSplitter((type, text) => this.emit(type, text));

  constructor(private readonly listener: Pick<RoundOptions, "onDelta" | "onNamed">) {}

  get tooLarge(): boolean {
    return this.size > maxOutputSize || this.drafts.length > maxCalls;
  }

  add(type: Delta["type"], text: string | null | undefined): void {
    if (text == null) return;
    this.count(text);
    if (type === "text.delta") this.think.push(text);
    else this.emit(type, text);
  }

  /** Counts text that is kept but not shown, and returns it. */
  count(text: string): string {
    if (typeof text !== "string") throw new TypeError("Expected text.");
    this.size += text.length;
    return text;
  }

  openCall(id = "", name = ""): DraftCall {
    const call = { id: this.count(id), name: this.count(name), arguments: "" };
    this.size += itemSize;
    this.drafts.push(call);
    return call;
  }

  named(responseId: unknown): void {
    if (typeof responseId !== "string" || responseId === "" || this.diagnostics.responseId) return;
    this.diagnostics.responseId = label(responseId);
    this.listener.onNamed?.(this.diagnostics.responseId);
  }

  terminal(type: unknown): void {
    this.diagnostics.terminalType = label(type);
  }

  /** Servers repeat their running totals, so the latest stands. */
  usage(input: unknown, output: unknown, cache: { read?: unknown; written?: unknown } = {}): void {
    const before = this.diagnostics.usage ?? { inputTokens: 0, outputTokens: 0 };
    const [cacheReadTokens, cacheWriteTokens] = [tokens(cache.read), tokens(cache.written)];
    this.diagnostics.usage = {
      ...before,
      inputTokens: tokens(input) ?? before.inputTokens,
      outputTokens: tokens(output) ?? before.outputTokens,
      ...(cacheReadTokens && { cacheReadTokens }),
      ...(cacheWriteTokens && { cacheWriteTokens }),
    };
  }

  /** Takes a list of addresses, or of objects that have one. Anything but a web address is no source to link to. */
  cite(list: unknown): void {
    if (!Array.isArray(list)) return;
    for (const entry of list) {
      const fields = isObject(entry) ? (entry.url_citation ?? entry) : { url: entry };
      const { url: given, title } = isObject(fields) ? fields : { url: undefined, title: undefined };
      if (typeof given !== "string" || !/^https?:\/\/\S{1,2000}$/i.test(given)) continue;
      const url = cleanText(given);
      const known = this.citations.get(url);
      if (!known && this.citations.size >= maxCitations) continue;
      this.citations.set(url, { type: "url", url, title: known?.title ?? (title ? label(title) : null) });
    }
  }

  skip(): undefined {
    this.diagnostics.skippedEvents = (this.diagnostics.skippedEvents ?? 0) + 1;
  }

  unsupported(type: unknown): void {
    const types = new Set(this.diagnostics.unsupported).add(label(type));
    this.diagnostics.unsupported = [...types].slice(0, 20);
  }

  fail(error: unknown): Ending {
    Object.assign(this.diagnostics, describeError(error));
    return { kind: "broken", reason: "provider_error" };
  }

  /** Releases what was held back for a tag or a surrogate pair that never became whole. */
  flush(): void {
    this.think.flush();
    for (const [type, half] of Object.entries(this.halves)) {
      if (half) this.deliver(type as Delta["type"], cleanText(half));
    }
  }

  calls(completed: boolean): RequestedCall[] {
    const ids = new Set<string>();
    return this.drafts.slice(0, maxCalls).map((draft) => {
      const given = cleanText(draft.id);
      const id = given === "" || ids.has(given) ? `call_${randomUUID().slice(-12)}` : given;
      ids.add(id);
      // A call without parameters may come with no arguments at all, which looks like a cut one until the round completes.
      const bare = draft.arguments.trim() === "" && completed;
      const text = bare ? "{}" : cleanText(draft.arguments);
      return { id, name: label(draft.name), arguments: text, whole: !draft.cut && isObject(tryParseJson(text)) };
    });
  }

  private emit(type: Delta["type"], delta: string): void {
    let text = this.halves[type] + delta;
    if (needsCleaning.test(text)) {
      const half = endsInHalfPair.test(text) ? text.slice(-1) : "";
      this.halves[type] = half;
      text = cleanText(half ? text.slice(0, -1) : text);
    }
    if (text !== "") this.deliver(type, text);
  }

  private deliver(type: Delta["type"], delta: string): void {
    if (this.seq !== undefined) this.diagnostics.providerSeq = this.seq;
    this.listener.onDelta({ type, delta }, this.seq);
  }
}

/** A provider's name for something, made safe to store. */
export function label(value: unknown): string {
  return cleanText(truncate(String(value), 200));
}

/** Counts are stored as 32-bit integers. */
function tokens(value: unknown): number | undefined {
  return typeof value === "number" && value >= 0 && value < 2 ** 31 ? Math.round(value) : undefined;
}
