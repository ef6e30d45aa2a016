import { LRUCache } from "lru-cache";
import { once } from "@/lib/config/once";
import type { Diagnostics } from "@/lib/protocol/attempt";
import { configuredWindow, guessWindow, statedWindow } from "./context-window";
import type { Model, RoundRequest } from "./types";
import type { Workaround } from "./workarounds";

// What a model takes is learned from its provider's errors, so that Retry sends a request that it accepts.

type Learned = { contextWindow?: number; tools?: false; images?: false; workarounds?: Workaround[] };

/** By model, or by model and conversation. Forgotten after an hour, because a server can come back changed. */
const learned = once("learnedCapabilities", () => new LRUCache<string, Learned>({ max: 10_000, ttl: 3_600_000 }));

/** As Ollama, OpenRouter, vLLM and llama.cpp word it. */
const noTools = /not support tools|support tool use|enable-auto-tool-choice|tools param requires/i;
/** As OpenAI, Ollama, OpenRouter, LM Studio, vLLM, llama.cpp and DeepSeek word it. */
const noImages =
  /image_url is only supported|support image(s\b| input)|not a multimodal model|image inputs? (is|are) not supported|unknown variant .image_url/i;

export function takesTools({ id, tools }: Model): boolean {
  return tools ?? learned().get(id)?.tools ?? true;
}

export function takesImages({ id, images }: Model): boolean {
  return images ?? learned().get(id)?.images ?? true;
}

/** The model with the window that was learned for everybody or, given a conversation, in that one. */
export function withLearnedWindow(model: Model, conversationId?: string): Model {
  const contextWindow = learned().get(keyOf(model, conversationId))?.contextWindow ?? Infinity;
  return contextWindow < model.contextWindow ? { ...model, contextWindow } : model;
}

/** Gives what Retry will now leave out, if anything. */
export function learnFromError(
  request: RoundRequest,
  { problem, message = "" }: Diagnostics,
): "tools" | "images" | undefined {
  const { model, messages, tools, attempt } = request;
  if (problem === "context_too_long") {
    const stated = statedWindow(message);
    // Only the provider's own number holds for everybody, and not against the operator's. A guess could be far off.
    if (stated && !configuredWindow(model)) learn(model.id, { contextWindow: stated });
    if (attempt) learn(keyOf(model, attempt.conversationId), { contextWindow: guessWindow(request, stated) });
  }
  if (tools.length > 0 && model.tools === undefined && noTools.test(message)) {
    learn(model.id, { tools: false });
    return "tools";
  }
  const hasImages = messages.some((sent) => sent.role === "user" && sent.images?.length);
  if (hasImages && model.images === undefined && noImages.test(message)) {
    learn(model.id, { images: false });
    return "images";
  }
  return undefined;
}

/** For that conversation alone, so that Retry sends what fits. What was read is only a guess at the window. */
export function learnFromTruncation({ model, attempt }: RoundRequest, readTokens: number): void {
  if (attempt) learn(keyOf(model, attempt.conversationId), { contextWindow: Math.max(readTokens, 2048) });
}

export function knownWorkarounds({ id, reasoning }: Model): Workaround[] {
  return learned().get(id)?.workarounds ?? (reasoning === false ? ["effort_dropped"] : []);
}

export function learnWorkaround(model: Model, workaround: Workaround): void {
  learn(model.id, { workarounds: [...new Set([...knownWorkarounds(model), workaround])] });
}

function keyOf(model: Model, conversationId?: string): string {
  return conversationId ? `${conversationId} ${model.id}` : model.id;
}

function learn(key: string, fact: Learned): void {
  learned().set(key, { ...learned().get(key), ...fact });
}
