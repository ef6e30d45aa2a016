import { decideCall } from "@/lib/attempts/approval";
import { route } from "@/lib/http/route";
import { attemptSchema } from "@/lib/protocol/attempt";

export const POST = route({ summary: "Let a waiting tool call run", answer: attemptSchema }, ({ user, id }) =>
  decideCall(user.id, id, "approve"),
);
