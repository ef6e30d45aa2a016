import { db, type Queryable } from "@/lib/db/client";
import { listModels } from "@/lib/models/list";
import { noModelAllowed } from "@/lib/protocol/advice";
import type { ModelList } from "@/lib/protocol/conversation";
import { ApiError } from "@/lib/protocol/error";

// `denied` is what the SQL function `denied_to` gives: "provider:<id>", "model:<id>" and "tools:<id>".

export async function deniedTo(userId: string, tx: Queryable = db()): Promise<string[]> {
  const [{ denied }] = await tx.$queryRaw<[{ denied: string[] }]>`SELECT denied_to(${userId}) AS denied`;
  return denied;
}

export function allowsModel(denied: string[], modelId: string): boolean {
  return !denied.includes(`model:${modelId}`) && !denied.includes(`provider:${modelId.split("/")[0]}`);
}

export async function modelsFor(denied: string[]): Promise<ModelList> {
  const list = await listModels();
  const models = list.models.filter(({ id }) => allowsModel(denied, id));
  const unavailable = list.unavailable.filter(({ provider }) => !denied.includes(`provider:${provider}`));
  const defaultModel =
    list.defaultModel && allowsModel(denied, list.defaultModel) ? list.defaultModel : (models[0]?.id ?? null);
  const allDenied = models.length === 0 && unavailable.length === 0 && list.models.length + list.unavailable.length > 0;
  return { ...list, models, unavailable, defaultModel, ...(allDenied && { allDenied }) };
}

/** The model for a request that names none. Undefined leaves it to the usual default. */
export async function defaultModelFor(denied: string[]): Promise<string | undefined> {
  return denied.length === 0 ? undefined : ((await modelsFor(denied)).defaultModel ?? undefined);
}

export async function checkModelAccess(denied: string[], modelId: string): Promise<void> {
  // The request was let in a moment before its sender was disabled.
  if (denied.includes("everything")) throw new ApiError(401, "signed_out", "This account is disabled.");
  const [provider] = modelId.split("/");
  if (allowsModel(denied, modelId) && !denied.some((resource) => resource.startsWith(`model:${provider}/`))) return;

  const { models, unavailable, allDenied } = await modelsFor(denied);
  // Providers answer to names that they do not list, so one of those could be another name for a denied model.
  if (models.some(({ id }) => id === modelId)) return;
  if (allowsModel(denied, modelId) && unavailable.some((down) => down.provider === provider)) {
    const message = `${provider} is not listing its models just now, so this one cannot be checked against the access rules. Try again shortly.`;
    throw new ApiError(502, "models_unavailable", message, 3);
  }
  // It is not named, since it may have come from a colleague's preset.
  const message = allDenied ? noModelAllowed : "You may not use this model. Pick another, or ask an admin.";
  throw new ApiError(403, "model_denied", message);
}

export async function toolServersFor<Server extends { id: string }>(userId: string, all: Server[]): Promise<Server[]> {
  if (all.length === 0) return all;
  const denied = await deniedTo(userId);
  return all.filter(({ id }) => !denied.includes(`tools:${id}`));
}
