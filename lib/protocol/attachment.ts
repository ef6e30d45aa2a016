import { z } from "zod";
import { maxAttachments } from "./attachment-limits";

// Control characters could break a header, and those that reorder text could disguise an extension.
export const attachmentName = z
  .string()
  .trim()
  .min(1)
  .max(255)
  .overwrite((text) => text.replace(/[\p{Cc}\p{Bidi_Control}/\\]/gu, "_"));

export const attachmentSchema = z.object({
  id: z.string(),
  name: z.string(),
  mediaType: z.string().describe("Found from the content."),
  size: z.number().describe("In bytes."),
  tokens: z.number().describe("An estimate of what it takes of a model's window."),
  warning: z.string().optional().describe("What the model will not see of it, or may see wrongly."),
  encoding: z.string().optional().describe("Guessed, for text that was not in UTF-8."),
});

export const partListSchema = z.object({
  parts: z.array(z.object({ number: z.number(), place: z.string(), text: z.string(), picture: z.boolean() })),
  more: z.boolean(),
});

export const suitabilitySchema = z.object({
  notes: z.record(z.string(), z.string()).describe("By a file's id: what this model will not be given of it."),
});

export const attachmentIds = z
  .array(z.guid().toLowerCase())
  .max(maxAttachments, `A message takes at most ${maxAttachments} files.`);

export type Attachment = z.infer<typeof attachmentSchema>;
export type PartList = z.infer<typeof partListSchema>;
export type Suitability = z.infer<typeof suitabilitySchema>;
