import type { Group } from "@/lib/auth/schemas";
import type { User } from "@/lib/auth/session";
import { db } from "@/lib/db/client";
import { ApiError, notFound } from "@/lib/protocol/error";
import { audit } from "./audit";

/** The identity provider's groups and the local ones. Two of one name are one group. */
export function listGroups(): Promise<Group[]> {
  return db().$queryRaw<Group[]>`
    SELECT name, l.id, ARRAY(SELECT email FROM "User" WHERE id IN (SELECT unnest(l."userIds")) ORDER BY email) AS emails,
      coalesce(p.emails, '{}') AS "fromProvider"
    FROM "LocalGroup" l FULL JOIN (
      SELECT g AS name, array_agg(DISTINCT email) AS emails FROM "User", unnest(groups) g GROUP BY g
    ) p USING (name) ORDER BY lower(name), name`;
}

/** The names of those that somebody is in. */
export async function groupsWithMembers(): Promise<Set<string>> {
  const groups = await listGroups();
  return new Set(
    groups.filter(({ emails, fromProvider }) => emails.length + fromProvider.length > 0).map(({ name }) => name),
  );
}

export async function setLocalGroup(admin: User, name: string, emails: string[]): Promise<void> {
  const userIds = await idsOf(emails);
  const before = (await listGroups()).find((group) => group.name === name);
  await db().localGroup.upsert({ where: { name }, create: { name, userIds }, update: { userIds } });
  const changes = [
    ...emails.filter((email) => !before?.emails.includes(email)).map((email) => `added ${email}`),
    ...(before?.emails ?? []).filter((email) => !emails.includes(email)).map((email) => `removed ${email}`),
  ];
  await audit(admin, before?.id ? "group.changed" : "group.created", name, changes.join(", "));
}

/** Rules and budgets that name it stay, and are shown as matching nobody. */
export async function deleteLocalGroup(admin: User, id: string): Promise<void> {
  const group = await db().localGroup.findUnique({ where: { id } });
  if (!group) throw notFound("group");
  await db().localGroup.deleteMany({ where: { id } });
  await audit(admin, "group.deleted", group.name);
}

/** People are kept by id, so that what names them follows a change of email. */
export async function idsOf(emails: string[]): Promise<string[]> {
  const people = await db().user.findMany({ where: { email: { in: emails } }, select: { id: true, email: true } });
  const found = new Set(people.map(({ email }) => email));
  const unknown = emails.filter((email) => !found.has(email));
  if (unknown.length === 0) return people.map(({ id }) => id);
  throw new ApiError(400, "unknown_person", `There is no account for ${unknown.slice(0, 10).join(", ")}.`);
}
