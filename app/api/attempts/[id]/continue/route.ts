import { followAttempt } from "@/lib/attempts/commands";
import { createAttempt, modelChoice } from "@/lib/http/attempts";
import { route } from "@/lib/http/route";
import { attemptSchema } from "@/lib/protocol/attempt";

export const POST = route(
  { summary: "Go on from where an attempt ended", body: modelChoice, status: 201, answer: attemptSchema },
  (call) => createAttempt(call, (asker) => followAttempt(asker, call.id, "continue", call.body.model)),
);
