import { setTimeout as sleep } from "node:timers/promises";
import { config } from "@/lib/config";
import { once } from "@/lib/config/once";
import { type ProviderConfig, providerOf } from "@/lib/config/providers";
import { features } from "@/lib/features";
import type { ModelList } from "@/lib/protocol/conversation";
import { ApiError } from "@/lib/protocol/error";
import { cleanText } from "@/lib/protocol/text";
import type { Model } from "@/lib/providers/types";
import { describeModel } from "./describe";
import { type Discovery, discoverModels } from "./discovery";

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

/** Waits a moment for the provider's first list, which may tell the model's window and limits. */
export async function resolveModel(id: string | undefined): Promise<Model> {
  if (id === undefined) return resolveModel(await defaultModelId());
  const { provider, simulated } = findModel(id);
  if (!simulated) await refresh(provider).firstAnswer;
  return findModel(id);
}

/** A named model needs no network: if its provider does not know it, the attempt says so. */
export function findModel(id: string): Model {
  const { providers } = config();
  const builtIn = providers.length === 0 && builtInModel(id);
  if (builtIn) return builtIn;
  const provider = providerOf(providers, id);
  const name = id.slice(id.indexOf("/") + 1);
  if (!provider || name === "" || name !== cleanText(name)) {
    throw new ApiError(400, "unknown_model", `There is no model "${id.slice(0, 200)}". Pick one from the list.`);
  }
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
  const listed = listedBy(provider).find((model) => model.name === name);
  return describeModel(provider, name, listed);
}

function summary(model: Model): ModelList["models"][number] {
  const { id, name, label, description, provider, simulated } = model;
  return { id, name, label, description, provider: provider.id, simulated, takesEffort: model.reasoning === true };
}
