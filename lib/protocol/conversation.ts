import { z } from "zod";
import { attachmentSchema } from "./attachment";
import { attemptSchema } from "./attempt";

/** An id that is compared outside Postgres, which takes either case and gives lower case. */
export const idSchema = z.guid().toLowerCase();

const turnSchema = z.object({
  id: z.string(),
  text: z.string(),
  schema: z.record(z.string(), z.unknown()).nullable().describe("The JSON Schema that the answer must satisfy."),
  attachments: z.array(attachmentSchema),
  presetId: z.string().nullable(),
  attempts: z.array(attemptSchema).describe("Every attempt at this turn, oldest first."),
  currentAttemptId: z.string().describe("The attempt that this branch runs through."),
  versions: z.array(z.string()).describe("This turn and its edited versions, oldest first."),
  alternatives: z.array(z.string()).describe("The attempts at this turn that a branch runs through, oldest first."),
});

export const queuedMessageSchema = turnSchema.pick({ id: true, text: true, schema: true, attachments: true }).extend({
  state: z.enum(["waiting", "held", "withdrawn"]),
  held: z.object({ code: z.string(), message: z.string() }).nullable().describe("Why it was not sent."),
});

export const summarySchema = z.object({
  id: z.string(),
  title: z.string(),
  pinned: z.boolean(),
  archived: z.boolean(),
  projectId: z.string().nullable(),
  updatedAt: z.string(),
  headAttemptId: z.string().nullable().describe("The attempt that the current branch ends at."),
});

export const conversationSchema = summarySchema.extend({
  titlePending: z.boolean().describe("A generated title may yet replace this one."),
  readAttemptId: z.string().nullable().describe("The attempt that you last saw ended."),
  queue: z.array(queuedMessageSchema).describe("Messages that are not sent yet, in order."),
  turns: z.array(turnSchema).describe("One page of a branch, oldest first."),
  nextCursor: z.string().nullable().describe("Leads to older turns."),
});

export const turnCursor = z.object({ cursor: z.guid().or(z.literal("")).optional() });

export const placeSchema = z.strictObject({
  turnId: z.guid(),
  attemptId: idSchema.optional().describe("One of that turn's attempts."),
});

export const searchQuery = z
  .string()
  .trim()
  .max(200)
  .regex(/^\S*(\s+\S+){0,15}$/, "Search for at most 16 words.");

const hitSchema = z.object({ snippet: z.string(), place: placeSchema });

const markSchema = z.object({
  state: z.enum(["answering", "awaiting_approval", "outcome_unknown", "unfinished", "message_held", "finished"]),
  unread: z.boolean().describe("Its answer has ended, and you have not seen that."),
});

export const conversationListSchema = z.object({
  conversations: z.array(
    summarySchema.extend({
      mark: markSchema.optional().describe("Absent when there is nothing to tell, and in a search."),
      hit: hitSchema.optional().describe("A message that matches `q`, unless only the title does."),
    }),
  ),
  nextCursor: z.string().nullable(),
});

export const shareSchema = z.object({
  share: z
    .object({
      id: z.string().describe("The link is /shared/<id>."),
      sharedAt: z.string(),
      current: z.boolean().describe("The conversation has not moved on since."),
    })
    .nullable(),
});

export const sharedConversationSchema = conversationSchema
  .pick({ title: true, turns: true, nextCursor: true })
  .extend({ sharedBy: z.string(), sharedAt: z.string() });

export const modelListSchema = z.object({
  models: z.array(
    z.object({
      id: z.string(),
      provider: z.string(),
      name: z.string(),
      label: z.string().optional(),
      description: z.string().optional(),
      simulated: z.boolean(),
      takesEffort: z.boolean(),
    }),
  ),
  defaultModel: z.string().nullable(),
  allDenied: z.boolean().optional().describe("There are models, and the access rules keep them all from you."),
  unavailable: z.array(z.object({ provider: z.string(), message: z.string() })),
  suggestions: z
    .array(z.object({ title: z.string(), prompt: z.string(), recover: z.boolean().optional() }))
    .describe("Prompts to try on a simulated model."),
});

export type Turn = z.infer<typeof turnSchema>;
export type Conversation = z.infer<typeof conversationSchema>;
export type QueuedMessage = z.infer<typeof queuedMessageSchema>;
export type Mark = z.infer<typeof markSchema>;
export type Summary = z.infer<typeof summarySchema>;
export type Place = z.infer<typeof placeSchema>;
export type Hit = z.infer<typeof hitSchema>;
export type ShareState = z.infer<typeof shareSchema>;
export type SharedConversation = z.infer<typeof sharedConversationSchema>;
export type ConversationList = z.infer<typeof conversationListSchema>;
export type ModelList = z.infer<typeof modelListSchema>;
