import { z } from "zod";
import { route } from "@/lib/http/route";
import { toAttempt } from "@/lib/log/to-attempt";
import { likeOpenAI } from "@/lib/v1/errors";
import { backgroundResponse } from "@/lib/v1/records";
import { readResponse } from "@/lib/v1/reply";

const query = z.object({
  stream: z.stringbool().default(false),
  starting_after: z.coerce.number().int().min(0).optional(),
});

export const GET = route({ summary: "Read a background response", query, ...likeOpenAI }, async (call) => {
  const attempt = toAttempt(await backgroundResponse(call.user.id, call.id));
  return readResponse(call, attempt, { stream: call.query.stream, after: call.query.starting_after });
});
