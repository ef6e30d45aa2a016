import { modelSettings } from "@/lib/config";
import type { ProviderConfig } from "@/lib/config/providers";
import { withLearnedWindow } from "@/lib/providers/capabilities";
import { configuredWindow } from "@/lib/providers/context-window";
import type { Model } from "@/lib/providers/types";
import { catalogued } from "./catalogue";
import type { Listed } from "./discovery";

const defaultWindow = 128_000;

/** The one record of a model. Each fact is from the `models` section, its provider's settings, its list or the catalogue. */
export function describeModel(provider: ProviderConfig, name: string, listed: Partial<Listed> = {}): Model {
  const id = `${provider.id}/${name}`;
  const own = modelSettings(id);
  const known = catalogued(provider, name);
  const { images } = provider;
  const reasoning = own.reasoning ?? listed.reasoning ?? known.reasoning;
  return withLearnedWindow({
    id,
    name,
    provider,
    simulated: false,
    label: own.label ?? listed.label ?? known.label,
    description: own.description,
    contextWindow:
      configuredWindow({ id, name, provider }) ?? listed.contextWindow ?? known.contextWindow ?? defaultWindow,
    maxOutputTokens: own.maxOutputTokens ?? provider.maxOutputTokens,
    longestAnswer: listed.longestAnswer,
    tools: own.tools ?? provider.tools ?? listed.tools,
    images: own.images ?? (Array.isArray(images) ? images.includes(name) : images) ?? listed.images,
    reasoning,
    summaries: reasoning && provider.api !== "chat" && listed.summaries !== false,
    extraBody: { ...provider.extraBody, ...own.extraBody },
    isOllama: listed.isOllama || new URL(provider.baseUrl).port === "11434",
  });
}
