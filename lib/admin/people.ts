import { stopAttempt } from "@/lib/attempts/commands";
import type { Runtime } from "@/lib/attempts/runtime";
import { lockUser } from "@/lib/attempts/sql/lock-conversation";
import { isLastAdminError } from "@/lib/auth/accounts";
import { asSignedIn } from "@/lib/auth/better-auth";
import type { User } from "@/lib/auth/session";
import { db } from "@/lib/db/client";
import { ApiError, isApiError, notFound } from "@/lib/protocol/error";
import { audit } from "@/lib/team/audit";

type Change = { admin: User; userId: string; action: `user.${string}`; detail?: string };

/** Runs one of the admin plugin's endpoints on a person, and records it if it succeeds. */
export async function changePerson(change: Change, endpoint: () => Promise<Response>): Promise<Response> {
  const person = await db().user.findUnique({ where: { id: change.userId } });
  if (!person) throw notFound("person");
  const response = await asSignedIn(endpoint()).catch((error) => {
    if (!isLastAdminError(error)) throw error;
    throw new ApiError(400, "last_admin", "This is the last admin. Make somebody else an admin first.");
  });
  if (response.ok) await audit(change.admin, change.action, person.email, change.detail);
  return response;
}

/** For a person who has just been disabled. The lock waits for an attempt that was beginning at that moment. */
export async function stopAttemptsOf(runtime: Runtime, userId: string): Promise<void> {
  await db().$transaction((tx) => lockUser(tx, userId));
  for (const { id } of await db().attempt.findMany({ where: { userId, endedAt: null }, select: { id: true } })) {
    await stopAttempt(runtime, userId, id, "account_disabled").catch((error) => {
      // Its conversation has been deleted meanwhile.
      if (!isApiError(error)) throw error;
    });
  }
}

/**
 * The plugin deletes a password before its owner, so the database would refuse the last admin too late. Disabling
 * comes first, and is refused in time. It also keeps the person out while their conversations go, a batch at a time.
 */
export async function prepareRemoval(runtime: Runtime, admin: User, userId: string): Promise<void> {
  if (userId === admin.id) throw new ApiError(400, "own_account", "You cannot delete your own account.");
  await db().user.update({ where: { id: userId }, data: { banned: true, banExpires: null } });
  await stopAttemptsOf(runtime, userId);
  while ((await db().conversation.deleteMany({ where: { userId }, limit: 50 })).count > 0);
}
