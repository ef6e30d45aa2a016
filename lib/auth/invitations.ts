import { db } from "@/lib/db/client";
import { ApiError, notFound } from "@/lib/protocol/error";
import { audit } from "@/lib/team/audit";
import { newAccount } from "./accounts";
import { appUrl } from "./origin";
import { checkTakesPasswords } from "./passwords";
import type { Invitation, Role } from "./schemas";
import type { User } from "./session";
import { hashOf, newToken } from "./token";

const validMs = 7 * 86_400_000;

type Open = { email: string; role: string; hash: string; invitedBy: { name: string; email: string } };

const open = (): { expiresAt: { gt: Date } } => ({ expiresAt: { gt: new Date() } });
const inviter = { invitedBy: { select: { name: true, email: true } } };

const hasAccount = (email: string): ApiError => new ApiError(409, "email_taken", `${email} already has an account.`);

/** Inviting the same email again replaces the earlier link. A link lasts only while its maker is an admin. */
export async function invite(admin: User, email: string, role: Role): Promise<{ id: string; link: string }> {
  checkTakesPasswords();
  if (await db().user.count({ where: { email } })) throw hasAccount(email);
  const token = newToken();
  const data = { email, role, hash: hashOf(token), expiresAt: new Date(Date.now() + validMs), invitedById: admin.id };
  const { id } = await db().$transaction(async (tx) => {
    // Without this lock, an invitation made while its admin is being disabled would escape the trigger.
    const admins = await tx.$queryRaw<unknown[]>`
      SELECT 1 FROM "User" WHERE id = ${admin.id} AND role = 'admin' AND banned IS NOT TRUE FOR SHARE`;
    if (admins.length === 0) throw new ApiError(403, "admin_only", "Only an admin may do this.");
    return tx.invitation.upsert({ where: { email }, create: data, update: data });
  });
  await audit(admin, "invitation.created", email, role);
  return { id, link: `${appUrl()}/join?token=${token}` };
}

export async function listInvitations(): Promise<Invitation[]> {
  const rows = await db().invitation.findMany({ where: open(), include: inviter, orderBy: { email: "asc" } });
  return rows.map(({ id, email, role, expiresAt, invitedBy }) => ({
    id,
    email,
    role,
    expiresAt: expiresAt.toISOString(),
    invitedBy: invitedBy.email,
  }));
}

export async function revokeInvitation(admin: User, id: string): Promise<void> {
  const invitation = await db().invitation.findUnique({ where: { id } });
  if (!invitation) throw notFound("invitation");
  await db().invitation.deleteMany({ where: { id } });
  await audit(admin, "invitation.revoked", invitation.email);
}

export function findInvitation(token: string): Promise<Open | null> {
  return db().invitation.findUnique({ where: { hash: hashOf(token), ...open() }, include: inviter });
}

/** For somebody who was invited, and came by sign-on instead of by the link. */
export async function takeInvitationOf({ id, email }: { id: string; email: string }): Promise<Open | undefined> {
  const invitation = await db().invitation.findUnique({ where: { email, ...open() }, include: inviter });
  if (!invitation || (await db().invitation.deleteMany({ where: { hash: invitation.hash } })).count === 0)
    return undefined;
  await db().user.update({ where: { id }, data: { invitedBy: invitation.invitedBy.email } });
  await auditAccepted(invitation);
  return invitation;
}

function auditAccepted({ email, role, invitedBy }: Open): Promise<void> {
  return audit({ email }, "invitation.accepted", "", `${role}, invited by ${invitedBy.email}`);
}

/** Gives the new account's email. An invitation only ever creates an account, so it is no way into an existing one. */
export async function acceptInvitation(token: string, name: string, password: string): Promise<string> {
  checkTakesPasswords();
  const spent = new ApiError(404, "bad_invitation", "This invitation is used, revoked or expired. Ask for a new one.");
  const invitation = await findInvitation(token);
  if (!invitation) throw spent;
  const { email, role, hash } = invitation;
  const data = await newAccount({ name, email, password, role });
  await db().$transaction(async (tx) => {
    if ((await tx.invitation.deleteMany({ where: { hash } })).count === 0) throw spent;
    if (await tx.user.count({ where: { email } })) throw hasAccount(email);
    await tx.user.create({ data: { ...data, invitedBy: invitation.invitedBy.email } });
  });
  await auditAccepted(invitation);
  return email;
}
