import { z } from "zod";
import { instructionsInput, presetInput } from "@/lib/instructions/schemas";
import { attachmentName, attachmentSchema } from "@/lib/protocol/attachment";
import { maxAttachments, maxPresetFiles } from "@/lib/protocol/attachment-limits";
import { attemptSchema, toolCallSchema } from "@/lib/protocol/attempt";
import { projectInput, projectName } from "@/lib/protocol/project";

// One conversation as a file. Export writes this and import reads it, so the two cannot drift apart.

const time = z.iso.datetime({ offset: true }).pipe(z.string().overwrite((text) => new Date(text).toISOString()));
const count = z.int32().min(0);

const fileSchema = attachmentSchema.extend({ name: attachmentName });

const callSchema = toolCallSchema.extend({
  title: z.string().nullable().default(null),
  toolId: z.string(),
  round: count,
  textOffset: count,
  noEffect: z.boolean().default(false),
  reruns: count.default(0),
});

const exportedAttemptSchema = attemptSchema.omit({ turnId: true, actions: true, recovery: true }).extend({
  lastSeq: count,
  effort: attemptSchema.shape.effort.default(null),
  automatic: z.boolean().default(false),
  imported: z.boolean().default(false),
  sources: attemptSchema.shape.sources.default([]),
  toolCalls: z.array(callSchema),
  createdAt: time,
  endedAt: time.nullable(),
});

const turnSchema = z.object({
  id: z.string(),
  followsId: z.string().nullable().describe("The attempt that it follows. Turns that share one are versions."),
  text: z.string(),
  schema: z.record(z.string(), z.unknown()).nullable(),
  attachments: z.array(fileSchema).max(maxAttachments),
  presetId: z.guid().nullable(),
  createdAt: time,
  attempts: z.array(exportedAttemptSchema).min(1),
});

export const documentSchema = z.object({
  format: z.literal("holdfast.conversation"),
  version: z.literal(1, "Its version is not the number 1. A newer version of this app may have written it"),
  origin: z.string().min(1).describe("Where it began. It stays the same through every export and import."),
  title: z.string().nullish(),
  pinned: z.boolean(),
  archived: z.boolean(),
  project: projectName.optional().describe("The name of the project that it is in."),
  createdAt: time,
  updatedAt: time,
  headAttemptId: z.string().nullable().describe("The tip of the current branch."),
  turns: z.array(turnSchema).describe("Every branch. A turn comes after the one that it follows."),
});

/** The archive's other files, beside conversations.json. */
export const settingsFile = "holdfast-settings.json";
export const attachmentsFolder = "attachments/";

export const settingsSchema = z.object({
  instructions: instructionsInput.shape.text,
  presets: z.array(
    presetInput.omit({ shared: true }).extend({
      id: z.guid().toLowerCase(),
      files: z.array(fileSchema).max(maxPresetFiles).default([]),
    }),
  ),
  projects: z.array(projectInput).default([]),
});

export type ChatDocument = z.infer<typeof documentSchema>;
export type DocumentTurn = ChatDocument["turns"][number];
export type DocumentAttempt = DocumentTurn["attempts"][number];

/** An imported conversation keeps its origin in `requestKey`, behind this. */
export const importedKey = "import:";
/** The origin of a conversation that began in Holdfast is its id, behind this. */
export const ownOrigin = "holdfast:";
