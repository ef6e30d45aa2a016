import { decideCall } from "@/lib/attempts/approval";
import { route } from "@/lib/http/route";
import { attemptSchema } from "@/lib/protocol/attempt";
import { auditCall } from "@/lib/team/audit";

export const POST = route(
  { summary: "Refuse a waiting tool call", answer: attemptSchema },
  async ({ runtime, user, id }) => auditCall(user, "tool.denied", id, await decideCall(runtime, user.id, id, "deny")),
);
