import { setTimeout as sleep } from "node:timers/promises";
import { config, modelSettings } from "@/lib/config";
import { once } from "@/lib/config/once";
import { type ProviderConfig, providerOf } from "@/lib/config/providers";
import { features } from "@/lib/features";
import type { ModelList } from "@/lib/protocol/conversation";
import { ApiError } from "@/lib/protocol/error";
import { cleanText } from "@/lib/protocol/text";
import { withLearnedWindow } from "@/lib/providers/capabilities";
import { configuredWindow } from "@/lib/providers/context-window";
import type { Model } from "@/lib/providers/types";
import { type Discovery, discoverModels } from "./discovery";

const defaultWindow = 128_000;
const freshMs = 60_000;
const retryMs = 3000;
/** How long the list waits for a provider that has no models to show yet. */
const timeoutMs = 1500;

type Listing = { known?: Discovery; expiresAt: number; asked: Promise<unknown>; firstAnswer: Promise<unknown> };

const listings = once("modelListings", () => new WeakMap<ProviderConfig, Listing>());

export async function listModels(): Promise<ModelList> {
  const { providers } = config();
  if (providers.length === 0) {
    const builtIn = features().flatMap((feature) => feature.builtInModel ?? []);
    const models = builtIn.map(({ model }) => summary(model));
    const suggestions = builtIn.flatMap((offer) => offer.suggestions);
    return { models, defaultModel: models[0]?.id ?? null, unavailable: [], suggestions };
  }
  await Promise.all(providers.map((provider) => refresh(provider).firstAnswer));
  const models = providers.flatMap((provider) => known(provider).models.map(({ name }) => modelOf(provider, name)));
  const unavailable = providers.flatMap((provider) => {
    const message = known(provider).failure;
    return message ? [{ provider: provider.id, message }] : [];
  });
  const defaultModel = configuredDefault() ?? models[0]?.id ?? null;
  return { models: models.map(summary), defaultModel, unavailable, suggestions: [] };
}

/** A named model needs no network: if its provider does not know it, the attempt says so. */
export async function resolveModel(id: string | undefined): Promise<Model> {
  const { providers } = config();
  if (id === undefined) return resolveModel(await defaultModelId());
  const builtIn = providers.length === 0 && builtInModel(id);
  if (builtIn) return builtIn;
  const provider = providerOf(providers, id);
  const name = id.slice(id.indexOf("/") + 1);
  if (!provider || name === "" || name !== cleanText(name)) {
    throw new ApiError(400, "unknown_model", `There is no model "${id.slice(0, 200)}". Pick one from the list.`);
  }
  // Not awaited: the list tells later turns the model's window.
  refresh(provider);
  return modelOf(provider, name);
}

export function builtInModel(id: string): Model | undefined {
  return features().find((feature) => feature.builtInModel?.model.id === id)?.builtInModel?.model;
}

function configuredDefault(): string | undefined {
  const {
    models,
    providers: [first],
  } = config();
  return models.find((entry) => entry.default)?.model ?? (first?.models?.[0] && `${first.id}/${first.models[0]}`);
}

async function defaultModelId(): Promise<string> {
  const { providers } = config();
  const configured = configuredDefault();
  if (configured) return configured;
  let list = await listModels();
  if (!list.defaultModel) {
    await Promise.all(providers.map((provider) => refresh(provider).asked));
    list = await listModels();
  }
  if (list.defaultModel) return list.defaultModel;
  const causes = list.unavailable.map(({ provider, message }) => `${provider}: ${message}`);
  throw new ApiError(400, "unknown_model", `No model is available. ${causes.join(" ")}`);
}

function known(provider: ProviderConfig): Discovery {
  if (provider.models?.length) return { models: provider.models.map((name) => ({ name })) };
  return listings().get(provider)?.known ?? { models: [], failure: "The provider has not answered yet." };
}

/** What the provider says of its models, even where the settings choose which are offered. */
function listedBy(provider: ProviderConfig): Discovery["models"] {
  return listings().get(provider)?.known?.models ?? [];
}

/** Ollama lists its own models as the "library"'s. This waits a moment for a provider's first list. */
export async function isOllama(provider: ProviderConfig): Promise<boolean> {
  if (new URL(provider.baseUrl).port === "11434") return true;
  await listings().get(provider)?.firstAnswer;
  return listedBy(provider).some(({ ownedBy }) => ownedBy === "library");
}

/** Asks again when the list is old. The old list is served meanwhile, and is kept through an outage. */
function refresh(provider: ProviderConfig): Listing {
  const old = listings().get(provider);
  if (old && Date.now() < old.expiresAt) return old;
  const models = listedBy(provider);
  const asked = discoverModels(provider).then((found) => {
    listing.known = found.failure ? { ...found, models } : found;
    listing.expiresAt = Date.now() + (found.failure && !provider.models?.length ? retryMs : freshMs);
  });
  const firstAnswer =
    models.length > 0 || (old && provider.models?.length)
      ? Promise.resolve()
      : Promise.race([asked, sleep(timeoutMs, null, { ref: false })]);
  const listing: Listing = { known: old?.known, expiresAt: Infinity, asked, firstAnswer };
  listings().set(provider, listing);
  return listing;
}

function modelOf(provider: ProviderConfig, name: string): Model {
  const id = `${provider.id}/${name}`;
  const listed = listedBy(provider).find((model) => model.name === name);
  const { label = listed?.label, description } = modelSettings(id);
  const contextWindow = configuredWindow({ id, name, provider }) ?? listed?.contextWindow ?? defaultWindow;
  return withLearnedWindow({ id, name, provider, label, description, contextWindow, simulated: false });
}

function summary({ id, name, label, description, provider, simulated }: Model): ModelList["models"][number] {
  return { id, name, label, description, provider: provider.id, simulated };
}
