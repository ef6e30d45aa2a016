import { z } from "zod";
import { rerunCall } from "@/lib/attempts/unknown-outcome";
import { route } from "@/lib/http/route";
import { attemptSchema } from "@/lib/protocol/attempt";
import { auditCall } from "@/lib/team/audit";

const body = z.object({
  reruns: z.int32().optional().describe("The call's `reruns` as you saw it. If it has run again since, nothing runs."),
  anyway: z.boolean().optional().describe("Run it although a later call to the tool may have done the same."),
});

export const POST = route(
  { summary: "Run a call with an unknown outcome again, under the same key", body, answer: attemptSchema },
  async ({ runtime, user, id, body }) => auditCall(user, "tool.rerun", id, await rerunCall(runtime, user.id, id, body)),
);
