import { rerunCall } from "@/lib/attempts/unknown-outcome";
import { route } from "@/lib/http/route";
import { attemptSchema } from "@/lib/protocol/attempt";
import { auditCall } from "@/lib/team/audit";

export const POST = route(
  { summary: "Run a call with an unknown outcome again, under the same key", answer: attemptSchema },
  async ({ user, id }) => auditCall(user, "tool.rerun", id, await rerunCall(user.id, id)),
);
