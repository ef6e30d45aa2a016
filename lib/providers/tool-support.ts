import { LRUCache } from "lru-cache";
import { once } from "@/lib/config/once";
import type { Diagnostics } from "@/lib/protocol/attempt";
import type { Model, RoundRequest } from "./types";

/** As Ollama, OpenRouter, vLLM and llama.cpp word it. */
const refusesTools = /not support tools|support tool use|enable-auto-tool-choice|tools param requires/i;

const toolless = once("providers.toolless", () => new LRUCache<string, true>({ max: 1000, ttl: 3_600_000 }));

export function takesTools(model: Model): boolean {
  return model.provider.tools ?? !toolless().has(model.id);
}

/** Tools are offered to every model, so one that refuses them could otherwise never answer. */
export function learnToolRefusal({ model, tools }: RoundRequest, diagnostics: Diagnostics): boolean {
  const refused =
    tools.length > 0 && model.provider.tools === undefined && refusesTools.test(diagnostics.message ?? "");
  if (refused) toolless().set(model.id, true);
  return refused;
}
