import { config } from "@/lib/config";
import type { Price } from "@/lib/config/pricing";
import { demoModel } from "@/lib/providers/models";

export type Tokens = { inputTokens: number; outputTokens: number };

/** Null for a model that has no price, which is not the same as a free one. */
export function costOf(modelId: string, { inputTokens, outputTokens }: Tokens): number | null {
  const find = (id: string): Price | undefined => config().pricing.models.find(({ model }) => model === id);
  const price = find(modelId) ?? find(`${modelId.split("/")[0]}/*`);
  if (price) return (inputTokens * price.input + outputTokens * price.output) / 1e6;
  return modelId === demoModel.id || inputTokens + outputTokens === 0 ? 0 : null;
}
