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
  mediaType: z.string().describe("Found from the content: a raster image's type, application/pdf or text/plain."),
  size: z.number().describe("In bytes."),
  tokens: z.number().describe("An estimate of what it takes of a model's window."),
});

export const uploadSchema = attachmentSchema.extend({
  warning: z.string().optional().describe("What the model will not see of it."),
});

export const attachmentIds = z
  .array(z.guid().toLowerCase())
  .max(maxAttachments, `A message takes at most ${maxAttachments} files.`);

export type Attachment = z.infer<typeof attachmentSchema>;
export type Upload = z.infer<typeof uploadSchema>;
