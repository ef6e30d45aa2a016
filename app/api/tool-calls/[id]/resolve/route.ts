import { z } from "zod";
import { resolveCall } from "@/lib/attempts/unknown-outcome";
import { route } from "@/lib/http/route";
import { attemptSchema } from "@/lib/protocol/attempt";

export const POST = route(
  {
    summary: "Say whether a call with an unknown outcome happened",
    body: z.strictObject({ happened: z.boolean() }),
    answer: attemptSchema,
  },
  ({ user, id, body }) => resolveCall(user.id, id, body.happened),
);
