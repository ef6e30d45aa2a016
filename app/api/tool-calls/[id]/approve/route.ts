import { decideCall } from "@/lib/attempts/approval";
import { route } from "@/lib/http/route";
import { attemptSchema } from "@/lib/protocol/attempt";
import { auditCall } from "@/lib/team/audit";

export const POST = route(
  { summary: "Let a waiting tool call run", answer: attemptSchema },
  async ({ runtime, user, id }) =>
    auditCall(user, "tool.approved", id, await decideCall(runtime, user.id, id, "approve")),
);
