import { modelSettings } from "@/lib/config";
import type { Message, Model, RoundRequest } from "./types";

export function configuredWindow({ id, name, provider }: Pick<Model, "id" | "name" | "provider">): number | undefined {
  const { contextWindow } = provider;
  const ofProvider =
    typeof contextWindow === "object" ? new Map(Object.entries(contextWindow)).get(name) : contextWindow;
  return modelSettings(id).contextWindow ?? ofProvider;
}

/** Errs on the high side: 3.5 ASCII characters to a token, and about one and a half tokens to a CJK character. */
export function estimateTokens(text: string): number {
  const extraBytes = Buffer.byteLength(text) - text.length;
  return Math.ceil(text.length / 3.5 + extraBytes * 0.6);
}

/** The limit that we send. Anthropic requires one, and counts thinking against it. */
export function outputLimit(model: Model): number | undefined {
  return model.provider.api === "anthropic" ? answerRoom(model) : model.maxOutputTokens;
}

/** The tokens that history may use, leaving room for the answer. */
export function inputBudget(model: Model): number {
  return Math.max(model.contextWindow - answerRoom(model), Math.floor(model.contextWindow / 4));
}

function answerRoom({ maxOutputTokens, longestAnswer, reasoning, contextWindow }: Model): number {
  return maxOutputTokens ?? Math.min(longestAnswer ?? (reasoning ? 32_000 : 8192), Math.floor(contextWindow / 4));
}

/**
 * Whether a server that counted `readTokens` cut the prompt, as Ollama does with no error: it read exactly a windowful,
 * or too little. Our estimate errs too high to tell by, so this goes by the least that any tokeniser needs: a token for
 * each word, or for each few letters of a long one.
 */
export function wasTruncated({ model, system = "", messages }: RoundRequest, readTokens: number): boolean {
  if (readTokens === model.contextWindow) return true;
  const texts = [system, ...textsOf(messages)];
  // No text has more words than half its characters, which spares most requests the count.
  if (readTokens * 2 > texts.reduce((length, text) => length + text.length, 0)) return false;
  const least = texts.reduce(
    (count, text) => count + (text.match(/\p{sc=Han}{1,3}|[\p{L}\p{M}\p{N}]{1,12}/gu)?.length ?? 0),
    0,
  );
  return least > 1000 && readTokens < least * 0.8;
}

const windowInWords =
  /(?:(?:context (?:length|size|window)|prompt length)(?: is| of)?(?: only)?|tokens >|tokens allowed) \(?(\d[\d,]{2,})/i;

/** The window that a provider's error names, if it names one. */
export function statedWindow(message: string): number | undefined {
  return Number(windowInWords.exec(message)?.[1]?.replaceAll(",", "")) || undefined;
}

/** A window in which the history that was too long no longer fits, so that Retry sends less. */
export function guessWindow({ model, system = "", messages, tools }: RoundRequest, stated?: number): number {
  const known = Math.min(model.contextWindow, stated ?? Infinity);
  const target = estimateTokens(system + JSON.stringify(tools)) + historyTokens(messages) * 0.75;
  let guess = known;
  while (guess > 1 && inputBudget({ ...model, contextWindow: guess }) > target) guess = Math.floor(guess * 0.9);

  // No guess is made from a request that was too large for some other reason.
  const hasImages = messages.some((message) => message.role === "user" && message.images?.length);
  const plausible = messages.length > 1 && !hasImages && guess >= (stated ? stated / 8 : 256);
  return plausible ? guess : known;
}

export function requestTokens({ system = "", messages, tools }: RoundRequest): number {
  return estimateTokens(system + JSON.stringify(tools)) + historyTokens(messages);
}

function historyTokens(messages: Message[]): number {
  return textsOf(messages).reduce((total, text) => total + estimateTokens(text), 0);
}

function textsOf(messages: Message[]): string[] {
  const calls = messages.flatMap((message) => (message.role === "assistant" ? message.calls : []));
  return [...messages.map(({ text }) => text), ...calls.map((call) => call.arguments + call.result)];
}
