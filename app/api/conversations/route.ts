import { z } from "zod";
import { createConversation, listConversations } from "@/lib/chats/conversations";
import { idempotencyKey } from "@/lib/http/attempts";
import { route } from "@/lib/http/route";
import { conversationListSchema } from "@/lib/protocol/conversation";

export const GET = route(
  {
    summary: "List your conversations, newest first",
    query: z.object({ cursor: z.string().optional() }),
    answer: conversationListSchema,
  },
  ({ user, query }) => listConversations(user.id, query.cursor),
);

export const POST = route(
  {
    summary: "Start a conversation",
    body: z.strictObject({ title: z.string().trim().max(200).default("") }),
    status: 201,
    answer: z.object({ id: z.string() }),
  },
  ({ user, body, request }) => createConversation(user.id, body.title, idempotencyKey(request)),
);
