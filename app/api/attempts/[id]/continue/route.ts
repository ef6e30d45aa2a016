import { followAttempt } from "@/lib/attempts/commands";
import { attemptOptions, createAttempt, createsAttempt } from "@/lib/http/attempts";
import { route } from "@/lib/http/route";

export const POST = route(
  { summary: "Go on from where an attempt ended", body: attemptOptions, ...createsAttempt },
  (call) => createAttempt(call, (asker) => followAttempt(call.runtime, asker, call.id, "continue", call.body)),
);
