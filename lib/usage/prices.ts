import { config } from "@/lib/config";
import { entriesFor } from "@/lib/config/models";
import { providerOf } from "@/lib/config/providers";
import { listPrice, type Tokens } from "@/lib/models/catalogue";
import { builtInModel } from "@/lib/models/list";

/** Null for a model that has no price, which is not the same as a free one. */
export function costOf(modelId: string, usage: Tokens & { requests?: number }): number | null {
  const { inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0, requests = 1 } = usage;
  const input = Math.max(inputTokens, cacheReadTokens + cacheWriteTokens);
  if (input + outputTokens === 0) return 0;
  // Vendors charge more for one long prompt, which several short ones do not add up to.
  const each = {
    inputTokens: input / requests,
    outputTokens: outputTokens / requests,
    cacheReadTokens: cacheReadTokens / requests,
    cacheWriteTokens: cacheWriteTokens / requests,
  };
  const cost = configuredCost(modelId, each) ?? cataloguedCost(modelId, each);
  if (cost === undefined) return builtInModel(modelId) ? 0 : null;
  return cost * requests;
}

function configuredCost(modelId: string, tokens: Required<Tokens>): number | undefined {
  const [price] = entriesFor(config().pricing.models, modelId);
  if (!price) return undefined;
  const { inputTokens, outputTokens, cacheReadTokens: read, cacheWriteTokens: written } = tokens;
  const { input, output, cacheRead = input, cacheWrite = input * 1.25 } = price;
  return (
    ((inputTokens - read - written) * input + read * cacheRead + written * cacheWrite + outputTokens * output) / 1e6
  );
}

function cataloguedCost(modelId: string, tokens: Required<Tokens>): number | undefined {
  const { providers, pricing } = config();
  const provider = providerOf(providers, modelId);
  if (!provider || pricing.currency !== "USD") return undefined;
  return listPrice(provider, modelId.slice(provider.id.length + 1), tokens);
}
