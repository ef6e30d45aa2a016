import { LRUCache } from "lru-cache";
import { once } from "@/lib/config/once";
import type { ProviderConfig } from "@/lib/config/providers";
import type { Model, RoundRequest } from "./types";

const defaultWindow = 128_000;
const imageTokens = 1500;

/** Forgotten after an hour, because a server can come back with a larger window. */
const learned = once("providers.windows", () => new LRUCache<string, number>({ max: 1000, ttl: 3_600_000 }));

export function contextWindowOf(provider: ProviderConfig, name: string, discovered?: number): number {
  const { contextWindow } = provider;
  const configured =
    typeof contextWindow === "object" ? new Map(Object.entries(contextWindow)).get(name) : contextWindow;
  return Math.min(configured ?? discovered ?? defaultWindow, learned().get(`${provider.id}/${name}`) ?? Infinity);
}

/** Errs on the high side: 3.5 ASCII characters to a token, and a token for each two bytes of any other script. */
export function estimateTokens(text: string): number {
  const extraBytes = Buffer.byteLength(text) - text.length;
  return Math.ceil(text.length / 3.5 + extraBytes * 0.6);
}

/** The limit that we send. Anthropic requires one. */
export function outputLimit({ provider, contextWindow }: Model): number | undefined {
  return provider.maxOutputTokens ?? (provider.api === "anthropic" ? answerRoom(contextWindow) : undefined);
}

/** The tokens that history may use, leaving room for the answer. */
export function inputBudget({ provider, contextWindow }: Model): number {
  const room = provider.maxOutputTokens ?? answerRoom(contextWindow);
  return Math.max(contextWindow - room, Math.floor(contextWindow / 4));
}

function answerRoom(contextWindow: number): number {
  return Math.min(16_384, Math.floor(contextWindow / 4));
}

const statedWindow =
  /(?:(?:context (?:length|size|window)|prompt length)(?: is| of)?(?: only)?|tokens >|tokens allowed) \(?(\d[\d,]{2,})/i;

/** After a refusal, shrinks the model's window until the refused request no longer fits, so that Retry sends less. */
export function learnContextWindow(request: RoundRequest, message: string): void {
  const { model } = request;
  const stated = Number(statedWindow.exec(message)?.[1]?.replaceAll(",", "") ?? Infinity);
  const sent = historyTokens(request);
  let contextWindow = Math.min(model.contextWindow, stated);
  // With one message there is nothing to leave out, and so nothing to gain from a guess.
  while (request.messages.length > 1 && contextWindow > 256 && inputBudget({ ...model, contextWindow }) > sent * 0.75) {
    contextWindow = Math.floor(contextWindow * 0.9);
  }
  learned().set(model.id, contextWindow);
}

function historyTokens({ messages }: RoundRequest): number {
  let total = 0;
  for (const message of messages) {
    total += estimateTokens(message.text);
    if (message.role === "user") total += (message.images?.length ?? 0) * imageTokens;
    else for (const call of message.calls) total += estimateTokens(call.arguments + call.result);
  }
  return total;
}
