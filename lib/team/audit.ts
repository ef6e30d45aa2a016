import { db } from "@/lib/db/client";
import type { Attempt } from "@/lib/protocol/attempt";

/**
 * Records who did what, as in `await audit(user, "share.created", conversation.id)`.
 * Admins read this: `target` and `detail` take ids, emails and names of things, and never a title or any chat content.
 */
export async function audit(
  actor: { email: string },
  action: `${string}.${string}`,
  target = "",
  detail = "",
): Promise<void> {
  await db().auditEntry.createMany({ data: { actor: actor.email, action, target, detail } });
}

/** Records a person's decision on a tool call, with the tool's name but not its arguments. Passes the attempt on. */
export async function auditCall(
  actor: { email: string },
  action: `tool.${string}`,
  callId: string,
  attempt: Attempt,
): Promise<Attempt> {
  await audit(actor, action, callId, attempt.toolCalls.find(({ id }) => id === callId)?.name);
  return attempt;
}
