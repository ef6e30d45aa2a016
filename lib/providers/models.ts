import { setTimeout as sleep } from "node:timers/promises";
import { config } from "@/lib/config";
import { once } from "@/lib/config/once";
import type { ProviderConfig } from "@/lib/config/providers";
import type { ModelList } from "@/lib/protocol/conversation";
import { ApiError } from "@/lib/protocol/error";
import { cleanText } from "@/lib/protocol/text";
import { withLearnedWindow } from "./capabilities";
import { configuredWindow } from "./context-window";
import { demoModel } from "./demo/model";
import { suggestions } from "./demo/scenarios";
import { type Discovery, discoverModels } from "./discovery";
import type { Model } from "./types";

export { estimateTokens, inputBudget } from "./context-window";
export { demoModel };

const defaultWindow = 128_000;
const freshMs = 60_000;
const retryMs = 3000;
/** How long the list waits for a provider that has no models to show yet. */
const patienceMs = 1500;

type Catalogue = { known?: Discovery; expiresAt: number; asked: Promise<unknown>; patience: Promise<unknown> };

const catalogues = once("providers.catalogues", () => new WeakMap<ProviderConfig, Catalogue>());

export async function listModels(): Promise<ModelList> {
  const { providers } = config();
  if (providers.length === 0) {
    return { models: [summary(demoModel)], defaultModel: demoModel.id, unavailable: [], suggestions };
  }
  await Promise.all(providers.map((provider) => refresh(provider)?.patience));
  const models = providers.flatMap((provider) => known(provider).models.map(({ name }) => modelOf(provider, name)));
  const unavailable = providers.flatMap((provider) => {
    const message = known(provider).failure;
    return message ? [{ provider: provider.id, message }] : [];
  });
  return { models: models.map(summary), defaultModel: models[0]?.id ?? null, unavailable, suggestions: [] };
}

/** A named model needs no network: if its provider does not know it, the attempt says so. */
export async function resolveModel(id: string | undefined): Promise<Model> {
  const { providers } = config();
  if (providers.length === 0 && (id === undefined || id === demoModel.id)) return demoModel;
  if (id === undefined) return resolveModel(await defaultModelId());
  const provider = providers.find((candidate) => id.startsWith(`${candidate.id}/`));
  const name = id.slice(id.indexOf("/") + 1);
  const offered = provider?.models?.length ? provider.models.includes(name) : name !== "" && name === cleanText(name);
  if (!provider || !offered) {
    throw new ApiError(400, "unknown_model", `There is no model "${id.slice(0, 200)}". Pick one from the list.`);
  }
  // Not awaited: the list tells later turns the model's window.
  refresh(provider);
  return modelOf(provider, name);
}

async function defaultModelId(): Promise<string> {
  const { providers } = config();
  const first = providers[0]?.models?.[0];
  if (first) return `${providers[0]?.id}/${first}`;
  let list = await listModels();
  if (!list.defaultModel) {
    await Promise.all(providers.map((provider) => refresh(provider)?.asked));
    list = await listModels();
  }
  if (list.defaultModel) return list.defaultModel;
  const causes = list.unavailable.map(({ provider, message }) => `${provider}: ${message}`);
  throw new ApiError(400, "unknown_model", `No model is available. ${causes.join(" ")}`);
}

function known(provider: ProviderConfig): Discovery {
  if (provider.models?.length) return { models: provider.models.map((name) => ({ name })) };
  return catalogues().get(provider)?.known ?? { models: [], failure: "The provider has not answered yet." };
}

/** Asks again when the list is old. The old list is served meanwhile, and is kept through an outage. */
function refresh(provider: ProviderConfig): Catalogue | undefined {
  if (provider.models?.length) return undefined;
  const old = catalogues().get(provider);
  if (old && Date.now() < old.expiresAt) return old;
  const models = old?.known?.models ?? [];
  const asked = discoverModels(provider).then((found) => {
    catalogue.known = found.failure ? { ...found, models } : found;
    catalogue.expiresAt = Date.now() + (found.failure ? retryMs : freshMs);
  });
  const patience =
    models.length > 0 ? Promise.resolve() : Promise.race([asked, sleep(patienceMs, null, { ref: false })]);
  const catalogue: Catalogue = { known: old?.known, expiresAt: Infinity, asked, patience };
  catalogues().set(provider, catalogue);
  return catalogue;
}

function modelOf(provider: ProviderConfig, name: string): Model {
  const discovered = known(provider).models.find((model) => model.name === name)?.contextWindow;
  const contextWindow = configuredWindow(provider, name) ?? discovered ?? defaultWindow;
  return withLearnedWindow({ id: `${provider.id}/${name}`, name, provider, contextWindow, simulated: false });
}

function summary({ id, name, provider, simulated }: Model): ModelList["models"][number] {
  return { id, name, provider: provider.id, simulated };
}
