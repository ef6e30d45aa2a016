import { randomUUID } from "node:crypto";
import { db } from "@/lib/db/client";
import { sqlState } from "@/lib/db/errors";
import type { Prisma } from "@/lib/db/generated/client";
import { hashing } from "./hashing";

/** `emailVerified` marks an account made by whoever runs the server, whose password no other admin can know. */
type NewAccount = { name: string; email: string; password: string; role: string; emailVerified?: boolean };

/** The row to create. A hash may have to wait its turn, so call this outside any transaction. */
export async function newAccount({ password, ...person }: NewAccount): Promise<Prisma.UserCreateInput> {
  const id = randomUUID();
  return { id, ...person, accounts: { create: await credential(id, password) } };
}

/** Sets the password, ends the sign-ins, and lifts whatever keeps the person out. */
export async function resetAccount(id: string, password: string, makeAdmin: boolean): Promise<void> {
  const accounts = { deleteMany: { providerId: "credential" }, create: await credential(id, password) };
  const enabled = { banned: false, banReason: null, banExpires: null, role: makeAdmin ? "admin" : undefined };
  await db().user.update({ where: { id }, data: { ...enabled, accounts, sessions: { deleteMany: {} } } });
  await db().passwordTries.deleteMany({ where: { count: { gt: 0 } } });
}

/** Whether the `keep_last_admin` trigger refused a change. */
export function isLastAdminError(error: unknown): boolean {
  return sqlState(error) === "HF001";
}

async function credential(userId: string, password: string): Promise<Prisma.AccountCreateWithoutUserInput> {
  return { id: randomUUID(), accountId: userId, providerId: "credential", password: await hashing.hash(password) };
}
