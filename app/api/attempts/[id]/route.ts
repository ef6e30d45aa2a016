import { route } from "@/lib/http/route";
import { ownAttempt } from "@/lib/log/read-attempts";
import { toAttempt } from "@/lib/log/to-attempt";
import { attemptSchema } from "@/lib/protocol/attempt";

export const GET = route({ summary: "Read an attempt, as committed", answer: attemptSchema }, async ({ user, id }) =>
  toAttempt(await ownAttempt(user.id, id)),
);
