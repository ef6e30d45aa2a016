import { db } from "@/lib/db/client";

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
