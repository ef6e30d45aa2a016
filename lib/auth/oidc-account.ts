import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import type { User as UserRow } from "@/lib/db/generated/client";
import { audit } from "@/lib/team/audit";
import { isLastAdminError } from "./accounts";
import { takeInvitationOf } from "./invitations";
import { type Identity, identityProvider } from "./oidc-admission";

/** Brings an account in line with what the identity provider has just said of its owner. */
export async function recordSignOn(id: string, identity: Identity): Promise<void> {
  const { settings } = config();
  const { name, groups, verified } = identity;
  const now = new Date();
  const user = await db().user.update({
    where: { id },
    data: { name, groups, signedInAt: now, signedOnAt: now, refusedAt: null },
  });
  // An invitation may make an admin, so an email that is only trusted does not take one.
  const invitation = verified && identity.email === user.email ? await takeInvitationOf(user) : undefined;
  const adminGroup = settings.HOLDFAST_OIDC_ADMIN_GROUP;
  const role = adminGroup ? (groups.includes(adminGroup) ? "admin" : "user") : invitation?.role;
  if (role && role !== user.role) await changeRole(user, role);
  if (identity.email !== user.email && (verified || settings.HOLDFAST_OIDC_TRUST_EMAILS))
    await changeEmail(user, identity.email);
}

async function changeRole({ id, email }: UserRow, role: string): Promise<void> {
  try {
    await db().user.update({ where: { id }, data: { role } });
    await audit(identityProvider, "user.role-changed", email, role);
  } catch (error) {
    if (!isLastAdminError(error)) throw error;
  }
}

async function changeEmail({ id, email: former }: UserRow, email: string): Promise<void> {
  if (await db().user.count({ where: { email } })) {
    return audit(identityProvider, "user.email-kept", former, `another account has ${email}`);
  }
  await db().user.update({ where: { id }, data: { email, formerEmails: { push: former } } });
  await audit(identityProvider, "user.email-changed", email, `was ${former}`);
}
