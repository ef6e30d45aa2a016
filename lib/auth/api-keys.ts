import { db } from "@/lib/db/client";
import { ApiError, notFound } from "@/lib/protocol/error";
import { audit } from "@/lib/team/audit";
import type { ApiKey } from "./schemas";
import { keyPrefix, type User } from "./session";
import { hashOf, newToken } from "./token";

const maxKeys = 50;

export async function listKeys(userId: string): Promise<ApiKey[]> {
  const rows = await db().apiKey.findMany({ where: { userId }, orderBy: { createdAt: "desc" } });
  return rows.map(({ id, name, start, expiresAt, lastUsedAt }) => ({
    id,
    name,
    start,
    expiresAt: expiresAt.toISOString(),
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
  }));
}

/** The key is in this answer and nowhere else. */
export async function createKey(user: User, name: string, days: number): Promise<{ id: string; key: string }> {
  if ((await db().apiKey.count({ where: { userId: user.id } })) >= maxKeys) {
    throw new ApiError(409, "too_many_keys", `You have ${maxKeys} keys, which is the limit. Revoke one first.`);
  }
  const key = keyPrefix + newToken();
  const start = key.slice(0, keyPrefix.length + 4);
  const expiresAt = new Date(Date.now() + days * 86_400_000);
  const { id } = await db().apiKey.create({ data: { userId: user.id, name, hash: hashOf(key), start, expiresAt } });
  await audit(user, "key.created", `${start}…`, `for ${days} days`);
  return { id, key };
}

export async function revokeKey(user: User, id: string): Promise<void> {
  const key = await db().apiKey.findFirst({ where: { id, userId: user.id } });
  if (!key) throw notFound("key");
  await db().apiKey.deleteMany({ where: { id } });
  await audit(user, "key.revoked", `${key.start}…`);
}
