import { followAttempt } from "@/lib/attempts/commands";
import { createAttempt, createsAttempt, modelChoice } from "@/lib/http/attempts";
import { route } from "@/lib/http/route";

export const POST = route(
  { summary: "Go on from where an attempt ended", body: modelChoice, ...createsAttempt },
  (call) => createAttempt(call, (asker) => followAttempt(call.runtime, asker, call.id, "continue", call.body.model)),
);
