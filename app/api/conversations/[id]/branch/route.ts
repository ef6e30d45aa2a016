import { moveToBranch } from "@/lib/chats/branches";
import { route } from "@/lib/http/route";
import { placeSchema } from "@/lib/protocol/conversation";

export const POST = route(
  { summary: "Move to the branch that runs through a turn or an attempt", body: placeSchema },
  ({ user, id, body }) => moveToBranch(user.id, id, body),
);
