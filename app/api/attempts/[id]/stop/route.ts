import { stopAttempt } from "@/lib/attempts/commands";
import { route } from "@/lib/http/route";
import { attemptSchema } from "@/lib/protocol/attempt";

export const POST = route({ summary: "Stop an attempt", answer: attemptSchema }, ({ user, id }) =>
  stopAttempt(user.id, id),
);
