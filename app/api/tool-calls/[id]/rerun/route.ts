import { rerunCall } from "@/lib/attempts/unknown-outcome";
import { route } from "@/lib/http/route";
import { attemptSchema } from "@/lib/protocol/attempt";

export const POST = route(
  { summary: "Run a call with an unknown outcome again, under the same key", answer: attemptSchema },
  ({ user, id }) => rerunCall(user.id, id),
);
