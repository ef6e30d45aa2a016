import { config } from "@/lib/config";
import { entriesFor } from "@/lib/config/models";
import { builtInModel } from "@/lib/models/catalog";

export type Tokens = { inputTokens: number; outputTokens: number; cacheReadTokens?: number; cacheWriteTokens?: number };

/** Null for a model that has no price, which is not the same as a free one. */
export function costOf(modelId: string, tokens: Tokens): number | null {
  const { inputTokens, outputTokens, cacheReadTokens: read = 0, cacheWriteTokens: written = 0 } = tokens;
  const [price] = entriesFor(config().pricing.models, modelId);
  if (!price) return builtInModel(modelId) || inputTokens + outputTokens === 0 ? 0 : null;
  const { input, output, cacheRead = input, cacheWrite = input * 1.25 } = price;
  const fresh = Math.max(inputTokens - read - written, 0);
  return (fresh * input + read * cacheRead + written * cacheWrite + outputTokens * output) / 1e6;
}
