import { z } from "zod";
import { createConversation } from "@/lib/chats/conversations";
import { listConversations } from "@/lib/chats/list";
import { searchConversations } from "@/lib/chats/search";
import { idempotencyKey } from "@/lib/http/attempts";
import { route } from "@/lib/http/route";
import { conversationListSchema, searchQuery } from "@/lib/protocol/conversation";

export const GET = route(
  {
    summary: "List or search your conversations, newest first",
    query: z.object({
      q: searchQuery.optional().describe("Words and quoted phrases to find in titles and messages, archived ones too."),
      view: z.enum(["recent", "archived", "shared"]).default("recent").describe("Which to list, when there is no `q`."),
      projectId: z.guid().optional().describe("Lists only this project's, when there is no `q`."),
      cursor: z.string().optional(),
    }),
    answer: conversationListSchema,
  },
  ({ user, query: { q, view, projectId, cursor }, request }) =>
    q ? searchConversations(user.id, q, cursor, request.signal) : listConversations(user.id, view, cursor, projectId),
);

export const POST = route(
  {
    summary: "Start a conversation",
    body: z.strictObject({ title: z.string().trim().max(200).default(""), projectId: z.guid().optional() }),
    status: 201,
    answer: z.object({ id: z.string() }),
  },
  ({ user, body, request }) => createConversation(user.id, body, idempotencyKey(request)),
);
