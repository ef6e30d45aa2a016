import { LRUCache } from "lru-cache";
import { once } from "@/lib/config/once";
import type { Diagnostics } from "@/lib/protocol/attempt";
import type { Model, RoundRequest } from "./types";

/** As OpenAI, Ollama, OpenRouter, LM Studio, vLLM, llama.cpp and DeepSeek word it. */
const refusesImages =
  /image_url is only supported|support image(s\b| input)|not a multimodal model|image inputs? (is|are) not supported|unknown variant .image_url/i;

const imageless = once("providers.imageless", () => new LRUCache<string, true>({ max: 1000, ttl: 3_600_000 }));

export function takesImages({ id, name, provider: { images } }: Model): boolean {
  return Array.isArray(images) ? images.includes(name) : (images ?? !imageless().has(id));
}

/** Without this, one image would end a conversation for a model that takes none. */
export function learnImageRefusal({ model, messages }: RoundRequest, diagnostics: Diagnostics): boolean {
  const sent = messages.some((message) => message.role === "user" && message.images?.length);
  const refused = sent && model.provider.images === undefined && refusesImages.test(diagnostics.message ?? "");
  if (refused) imageless().set(model.id, true);
  return refused;
}
