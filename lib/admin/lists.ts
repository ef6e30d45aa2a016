import type { AuditPage, People } from "@/lib/auth/schemas";
import { db } from "@/lib/db/client";

const pageSize = 50;

/** Prisma hands `contains` to LIKE as it is. */
function containing(text: string): { contains: string; mode: "insensitive" } {
  return { contains: text.replace(/[\\%_]/g, "\\$&"), mode: "insensitive" };
}

export async function listPeople(search: string, cursor = ""): Promise<People> {
  const matching = { OR: [{ email: containing(search) }, { name: containing(search) }] };
  const [rows, total] = await Promise.all([
    db().user.findMany({
      where: { ...matching, email: { gt: cursor } },
      orderBy: { email: "asc" },
      take: pageSize + 1,
    }),
    db().user.count({ where: matching }),
  ]);
  const local = await db().localGroup.findMany({ where: { userIds: { hasSome: rows.map(({ id }) => id) } } });
  const localGroupsOf = (id: string): string[] =>
    local.filter(({ userIds }) => userIds.includes(id)).map(({ name }) => name);
  const people = rows.slice(0, pageSize).map(({ id, name, email, role, banned, groups, invitedBy, signedInAt }) => ({
    id,
    name,
    email,
    role: role === "admin" ? ("admin" as const) : ("user" as const),
    disabled: banned === true,
    groups: [...new Set([...groups, ...localGroupsOf(id)])].sort(),
    invitedBy,
    signedInAt: signedInAt?.toISOString() ?? null,
  }));
  return { people, total, nextCursor: (rows.length > pageSize && people.at(-1)?.email) || null };
}

export async function listAudit(search: string, cursor?: number): Promise<AuditPage> {
  const found = containing(search);
  const rows = await db().auditEntry.findMany({
    where: {
      id: { lt: cursor || undefined },
      ...(search && { OR: [{ actor: found }, { action: found }, { target: found }, { detail: found }] }),
    },
    orderBy: { id: "desc" },
    take: pageSize + 1,
  });
  const entries = rows.slice(0, pageSize).map((row) => ({ ...row, at: row.at.toISOString() }));
  return { entries, nextCursor: rows.length > pageSize ? String(entries.at(-1)?.id) : null };
}
