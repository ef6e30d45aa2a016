import { z } from "zod";
import { readConversation } from "@/lib/chats/conversations";
import { route } from "@/lib/http/route";
import { conversationSchema } from "@/lib/protocol/conversation";

export const GET = route(
  {
    summary: "Read a page of a conversation",
    query: z.object({ cursor: z.guid().or(z.literal("")).optional() }),
    answer: conversationSchema,
  },
  ({ user, id, query }) => readConversation(user.id, id, query.cursor || undefined),
);
