import { config } from "@/lib/config";
import { providerOf } from "@/lib/config/providers";
import { resolveModel } from "@/lib/models/list";
import { ApiError } from "@/lib/protocol/error";
import type { Model } from "@/lib/providers/types";
import { modelsFor } from "@/lib/team/access";

export async function listModels(denied: string[]): Promise<object> {
  const { models } = await modelsFor(denied);
  return {
    object: "list",
    data: models.map(({ id, provider }) => ({ id, object: "model", created: 0, owned_by: provider })),
  };
}

/** By its id, or by its bare name if only one provider has it, so that a script need not change its model. */
export async function findModel(given: string, denied: string[]): Promise<Model> {
  if (providerOf(config().providers, given)) return resolveModel(given);
  const { models } = await modelsFor(denied);
  const ids = models.filter(({ id, name }) => given === id || given === name).map(({ id }) => id);
  if (ids.length === 1) return resolveModel(ids[0]);
  const message =
    ids.length > 1
      ? `Several providers have that model. Say ${ids.join(" or ")}.`
      : `There is no model "${given}". /v1/models lists them.`;
  throw Object.assign(new ApiError(404, "model_not_found", message), { field: "model" });
}
