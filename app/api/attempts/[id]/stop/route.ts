import { stopAttempt } from "@/lib/attempts/commands";
import { route } from "@/lib/http/route";
import { attemptSchema } from "@/lib/protocol/attempt";

export const POST = route(
  { summary: "Stop an attempt, and its recovery", answer: attemptSchema },
  ({ runtime, user, id }) => stopAttempt(runtime, user.id, id),
);
