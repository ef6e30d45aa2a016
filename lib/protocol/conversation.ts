import { z } from "zod";
import { attachmentSchema } from "./attachment";
import { attemptSchema } from "./attempt";

export const turnSchema = z.object({
  id: z.string(),
  text: z.string(),
  schema: z.record(z.string(), z.unknown()).nullable().describe("The JSON Schema that the answer must satisfy."),
  attachments: z.array(attachmentSchema),
  presetId: z.string().nullable(),
  attempts: z.array(attemptSchema).describe("Every attempt at this turn, oldest first."),
  currentAttemptId: z.string().describe("The attempt that the current branch runs through."),
  versions: z.array(z.string()).describe("This turn and its edited versions, oldest first."),
});

export const conversationSchema = z.object({
  id: z.string(),
  title: z.string(),
  turns: z.array(turnSchema).describe("One page of the current branch, oldest first."),
  nextCursor: z.string().nullable().describe("Leads to older turns."),
});

export const conversationListSchema = z.object({
  conversations: z.array(z.object({ id: z.string(), title: z.string(), updatedAt: z.string() })),
  nextCursor: z.string().nullable(),
});

export const modelListSchema = z.object({
  models: z.array(z.object({ id: z.string(), provider: z.string(), name: z.string(), simulated: z.boolean() })),
  defaultModel: z.string().nullable(),
  unavailable: z.array(z.object({ provider: z.string(), message: z.string() })),
  suggestions: z.array(z.object({ title: z.string(), prompt: z.string() })).describe("Prompts for the demo model."),
});

export type Turn = z.infer<typeof turnSchema>;
export type Conversation = z.infer<typeof conversationSchema>;
export type ConversationList = z.infer<typeof conversationListSchema>;
export type ModelList = z.infer<typeof modelListSchema>;
