import { z } from "zod";
import { attachmentSchema } from "@/lib/protocol/attachment";
import { maxPresetFiles } from "@/lib/protocol/attachment-limits";
import { effortSchema } from "@/lib/protocol/attempt";

const prompt = z.string().trim().max(20_000, "Instructions may have at most 20,000 characters.");

export const instructionsInput = z.strictObject({ text: prompt });

export const instructionsSchema = z.object({ organisation: z.string(), personal: z.string() });

export const presetInput = z.strictObject({
  name: z.string().trim().min(1, "A preset needs a name.").max(80),
  prompt: prompt.default(""),
  model: z.string().min(1).max(300).nullable().default(null).describe("For a turn that names no model of its own."),
  effort: effortSchema.nullable().default(null).describe("For a turn that names no effort of its own."),
  temperature: z.number().min(0).max(2).nullable().default(null).describe("Null leaves it to the model."),
  tools: z
    .array(z.string().max(300))
    .max(1000)
    .nullable()
    .default(null)
    .describe("The ids of the only tools to offer. Null offers all that the person may use."),
  shared: z.boolean().default(false).describe("Whether the whole team sees it."),
  files: z
    .array(z.guid().toLowerCase())
    .max(maxPresetFiles, `A preset takes at most ${maxPresetFiles} files.`)
    .optional()
    .describe("Uploaded files, which whoever may use it may read. Left out, they stay as they are."),
});

const presetSchema = presetInput.extend({
  id: z.string(),
  files: z.array(attachmentSchema),
  author: z.string(),
  editable: z.boolean(),
});

export const presetListSchema = z.object({ presets: z.array(presetSchema) });

export const toolListSchema = z.object({ tools: z.array(z.object({ id: z.string(), description: z.string() })) });

export type Instructions = z.infer<typeof instructionsSchema>;
export type PresetInput = z.infer<typeof presetInput>;
export type Preset = z.infer<typeof presetSchema>;
export type PresetList = z.infer<typeof presetListSchema>;
export type ToolList = z.infer<typeof toolListSchema>;
