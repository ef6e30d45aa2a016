import { stopAttempt } from "@/lib/attempts/commands";
import { route } from "@/lib/http/route";
import { likeOpenAI } from "@/lib/v1/errors";
import { backgroundResponse } from "@/lib/v1/records";
import { readResponse } from "@/lib/v1/reply";

export const POST = route({ summary: "Cancel a background response", ...likeOpenAI }, async (call) => {
  const { runtime, user, id } = call;
  await backgroundResponse(user.id, id);
  return readResponse(call, await stopAttempt(runtime, user.id, id), { stream: false });
});
