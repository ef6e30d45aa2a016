import { decideCall } from "@/lib/attempts/approval";
import { route } from "@/lib/http/route";
import { attemptSchema } from "@/lib/protocol/attempt";

export const POST = route({ summary: "Refuse a waiting tool call", answer: attemptSchema }, ({ user, id }) =>
  decideCall(user.id, id, "deny"),
);
