import { z } from "zod";
import { changeConversation, deleteConversation, deleteIfEmpty, readConversation } from "@/lib/chats/conversations";
import { route } from "@/lib/http/route";
import { conversationSchema, idSchema, summarySchema, turnCursor } from "@/lib/protocol/conversation";

export const GET = route(
  {
    summary: "Read a page of a conversation",
    query: turnCursor.extend({
      limit: z.coerce.number().int().min(1).max(200).optional().describe("Turns; 30 unless given."),
      turnId: idSchema.optional().describe("Read a branch that shows this turn, without making it the current one."),
      attemptId: idSchema.optional().describe("With `turnId`: one of that turn's attempts, which it must show too."),
    }),
    answer: conversationSchema,
  },
  ({ user, id, query }) => readConversation(user.id, id, query),
);

const changes = z
  .strictObject({
    title: z.string().trim().min(1, "Type a title.").max(200),
    pinned: z.boolean(),
    archived: z.boolean(),
    projectId: idSchema.nullable(),
    readAttemptId: idSchema.describe("The attempt that you have seen ended."),
  })
  .partial()
  .refine((given) => Object.keys(given).length > 0, "Give title, pinned, archived, projectId or readAttemptId.");

export const POST = route(
  { summary: "Rename, pin, archive or move a conversation, or mark it as read", body: changes, answer: summarySchema },
  ({ user, id, body }) => changeConversation(user.id, id, body),
);

export const DELETE = route(
  {
    summary: "Delete a conversation, with all its branches and files",
    query: z.object({ ifEmpty: z.stringbool().optional().describe("Answers 409 instead, if it has a turn.") }),
    slow: true,
  },
  ({ runtime, user, id, query }) =>
    query.ifEmpty ? deleteIfEmpty(user.id, id) : deleteConversation(runtime, user.id, id),
);
