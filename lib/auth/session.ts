import { LRUCache } from "lru-cache";
import { once } from "@/lib/config/once";
import { db } from "@/lib/db/client";
import { auth } from "./better-auth";

export type User = { id: string; name: string; email: string; role: "admin" | "user" };

/** Only the costly step is remembered: which session a signed cookie names. Whether it still holds is asked each time. */
const sessionIds = once("sessionIds", () => new LRUCache<string, string>({ max: 10_000, ttl: 600_000 }));

export async function currentUser(headers: Headers): Promise<User | null> {
  const cookie = headers.get("cookie");
  if (!cookie) return null;
  const sessionId = sessionIds().get(cookie) ?? (await auth().api.getSession({ headers }))?.session.id;
  if (!sessionId) return null;
  sessionIds().set(cookie, sessionId, { noUpdateTTL: true });
  const [user] = await db().$queryRaw<User[]>`
    SELECT u.id, u.name, u.email, CASE WHEN u.role = 'admin' THEN 'admin' ELSE 'user' END AS role
    FROM "Session" s JOIN "User" u ON u.id = s."userId"
    WHERE s.id = ${sessionId} AND s."expiresAt" > timezone('UTC', now()) AND u.banned IS NOT TRUE`;
  return user ?? null;
}
