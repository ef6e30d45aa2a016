import { config } from "@/lib/config";
import { entriesFor } from "@/lib/config/models";
import { builtInModel } from "@/lib/models/catalog";

export type Tokens = { inputTokens: number; outputTokens: number };

/** Null for a model that has no price, which is not the same as a free one. */
export function costOf(modelId: string, { inputTokens, outputTokens }: Tokens): number | null {
  const [price] = entriesFor(config().pricing.models, modelId);
  if (price) return (inputTokens * price.input + outputTokens * price.output) / 1e6;
  return builtInModel(modelId) || inputTokens + outputTokens === 0 ? 0 : null;
}
