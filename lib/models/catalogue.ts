import { calcPrice, findProvider, type Provider } from "@pydantic/genai-prices";
import type { ProviderConfig } from "@/lib/config/providers";
import type { Model } from "@/lib/providers/types";

// What is known of hosted models without asking anybody. Names, windows and prices come with @pydantic/genai-prices,
// which is read offline, so updating that package updates them.

export type Tokens = { inputTokens: number; outputTokens: number; cacheReadTokens?: number; cacheWriteTokens?: number };

/** The families that take an effort. The package does not say. */
const reasoningFamilies = [
  /^(o[1-9]|gpt-[5-9](?!.*chat)|gpt-oss)/,
  /^claude-[a-z]+-(4[-.][6-9]|[5-9])/,
  /^gemini-(2\.5|[3-9])/,
  /^grok-(3-mini|4\.[3-9])/,
];

/** OpenAI keeps this much of its large windows for the answer, and refuses a prompt that reaches into it. */
const keptForAnswer = 128_000;

/** By its name alone where the address is a gateway's. */
export function catalogued(provider: ProviderConfig, name: string): Partial<Model> {
  const found = calcPrice({}, withoutPrefix(name), { provider: vendorAt(provider) });
  const bare = name.slice(name.lastIndexOf("/") + 1).toLowerCase();
  const window = found?.model.context_window;
  const label = found?.model.name?.replace(/^gpt /, "GPT-");
  return {
    // One entry stands for several models, such as gpt-5 and gpt-5-codex, and its name would pass one off as another.
    label: label && wordsOf(label) === wordsOf(bare) ? label : undefined,
    contextWindow: window && window >= 400_000 && bare.startsWith("gpt-") ? window - keptForAnswer : window,
    reasoning: reasoningFamilies.some((family) => family.test(bare)) || undefined,
  };
}

/** In US dollars, and only at the vendor's own address: what a gateway charges is its own affair. */
export function listPrice(provider: ProviderConfig, name: string, tokens: Required<Tokens>): number | undefined {
  const vendor = vendorAt(provider);
  const usage = {
    input_tokens: tokens.inputTokens,
    output_tokens: tokens.outputTokens,
    cache_read_tokens: tokens.cacheReadTokens,
    cache_write_tokens: tokens.cacheWriteTokens,
  };
  return vendor && calcPrice(usage, withoutPrefix(name), { provider: vendor })?.total_price;
}

/** The package's patterns also match a host that only begins with a vendor's name, or has it in its path. */
function vendorAt({ baseUrl }: ProviderConfig): Provider | undefined {
  const vendor = findProvider({ providerApiUrl: baseUrl });
  const matched = vendor && new RegExp(vendor.api_pattern).exec(baseUrl)?.[0];
  return matched?.startsWith(new URL(baseUrl).origin) ? vendor : undefined;
}

/** Gemini lists its models as "models/<name>". */
function withoutPrefix(name: string): string {
  return name.replace(/^models\//, "");
}

function wordsOf(name: string): string {
  const words = name.toLowerCase().match(/[a-z\d]+/g) ?? [];
  return words.sort().join();
}
