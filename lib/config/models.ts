import { z } from "zod";

export const modelPattern = z
  .string()
  .trim()
  .regex(/^[^/*]+\/(\*|[^*]+)$/, "use <provider id>/<model name>, or <provider id>/* for all its models");

const modelId = z
  .string()
  .trim()
  .regex(/^[^/*]+\/[^*]+$/, "use <provider id>/<model name>");

export const modelSettingsSchema = z.strictObject({
  model: modelPattern.describe("A model's id, or `<provider id>/*`. Key by key, a model's own entry wins."),
  label: z.string().trim().min(1).optional().describe("Its name in the model picker."),
  description: z.string().trim().min(1).optional().describe("What it is good for, shown under that name."),
  default: z.boolean().optional().describe("It is the model for people and scripts that have chosen none."),
  contextWindow: z.int().min(256).optional().describe("In tokens. It wins over the provider's `contextWindow`."),
  maxOutputTokens: z.int().positive().optional().describe("The limit on one answer, its reasoning included."),
  tools: z.boolean().optional().describe("Whether it takes tools."),
  images: z.boolean().optional().describe("Whether it takes images."),
  reasoning: z.boolean().optional().describe("Whether it reasons, and so takes an effort and is asked for summaries."),
  extraBody: z
    .record(z.string(), z.unknown())
    .optional()
    .describe("More fields for its requests, over its provider's."),
  fallback: z
    .array(modelId)
    .optional()
    .describe("The models that may finish its answer when its provider fails, in order."),
});

export type ModelSettings = Omit<z.infer<typeof modelSettingsSchema>, "model">;

/** The entries of a list by `model` that apply to one model, the more exact first. */
export function entriesFor<Entry extends { model: string }>(entries: Entry[], modelId: string): Entry[] {
  return [modelId, `${modelId.split("/")[0]}/*`].flatMap((pattern) => entries.filter(({ model }) => model === pattern));
}
