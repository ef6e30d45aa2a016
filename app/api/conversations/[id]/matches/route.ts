import { z } from "zod";
import { searchWithin } from "@/lib/chats/search";
import { route } from "@/lib/http/route";
import { placeSchema, searchQuery } from "@/lib/protocol/conversation";

export const GET = route(
  {
    summary: "List the places in a conversation that match a search, oldest first",
    query: z.object({ q: searchQuery.default("") }),
    answer: z.object({ places: z.array(placeSchema) }),
  },
  async ({ user, id, query, request }) => ({ places: await searchWithin(user.id, id, query.q, request.signal) }),
);
