import { ownAttempt, toAttempt } from "@/lib/attempts/read";
import { route } from "@/lib/http/route";
import { attemptSchema } from "@/lib/protocol/attempt";

export const GET = route({ summary: "Read an attempt, as committed", answer: attemptSchema }, async ({ user, id }) =>
  toAttempt(await ownAttempt(user.id, id)),
);
