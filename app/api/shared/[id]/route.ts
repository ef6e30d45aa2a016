import { readShared } from "@/lib/chats/sharing";
import { route } from "@/lib/http/route";
import { sharedConversationSchema, turnCursor } from "@/lib/protocol/conversation";

export const GET = route(
  {
    summary: "Read a page of a conversation that a colleague shared",
    query: turnCursor,
    answer: sharedConversationSchema,
  },
  ({ user, id, query }) => readShared(user.id, id, query.cursor || undefined),
);
