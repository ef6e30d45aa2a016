import { LRUCache } from "lru-cache";
import { once } from "@/lib/config/once";
import { db } from "@/lib/db/client";
import { prepared } from "@/lib/db/prepared-statements";
import { ApiError } from "@/lib/protocol/error";
import { auth } from "./better-auth";
import { keyLifeHours, keySuspended } from "./key-suspension";
import { hashOf } from "./token";

export type User = { id: string; name: string; email: string; role: "admin" | "user"; recover: boolean };

/** The person behind a request, the resources that access rules keep from them, and whether they sent an API key. */
export type Caller = User & { denied: string[]; withKey: boolean };

export const keyPrefix = "hf_";

/** Only the costly step is remembered: which session a signed cookie names. Whether it still holds is asked each time. */
const sessionIds = once("sessionIds", () => new LRUCache<string, string>({ max: 10_000, ttl: 600_000 }));

export async function currentUser(headers: Headers): Promise<Caller | null> {
  const caller = await identify(headers);
  return caller === "suspended" ? null : caller;
}

/** As `currentUser`, but throws the 401 that says how to get in. */
export async function requireUser(headers: Headers): Promise<Caller> {
  const caller = await identify(headers);
  if (caller === "suspended") throw keySuspended();
  if (!caller) throw new ApiError(401, "signed_out", "Sign in first.");
  return caller;
}

/** A proxy in front may add a bearer token of its own, which is no key. */
export function keyOf(headers: Headers): string | undefined {
  const bearer = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  return bearer?.startsWith(keyPrefix) ? bearer : undefined;
}

function identify(headers: Headers): Promise<Caller | "suspended" | null> {
  const key = keyOf(headers);
  return key ? ownerOfKey(key) : ownerOfCookie(headers);
}

async function ownerOfCookie(headers: Headers): Promise<Caller | null> {
  const cookie = headers.get("cookie");
  if (!cookie) return null;
  const sessionId = sessionIds().get(cookie) ?? (await auth().api.getSession({ headers }))?.session.id;
  if (!sessionId) return null;
  sessionIds().set(cookie, sessionId, { noUpdateTTL: true });
  const [caller] = await db().$queryRaw<Caller[]>`${prepared}
    SELECT u.id, u.name, u.email, u.recover, coalesce(u.role, 'user') AS role, denied_to(u.id) AS denied, false AS "withKey"
    FROM "Session" s JOIN "User" u ON u.id = s."userId"
    WHERE s.id = ${sessionId} AND s."expiresAt" > timezone('UTC', now()) AND u.banned IS NOT TRUE`;
  return caller ?? null;
}

async function ownerOfKey(key: string): Promise<Caller | "suspended" | null> {
  const hash = hashOf(key);
  const [row] = await db().$queryRaw<(Caller & Record<"noted" | "suspended", boolean | null>)[]>`${prepared}
    SELECT u.id, u.name, u.email, u.recover, coalesce(u.role, 'user') AS role, denied_to(u.id) AS denied, true AS "withKey",
      k."lastUsedAt" > timezone('UTC', now()) - interval '1 hour' AS noted,
      u."refusedAt" IS NOT NULL OR u."signedOnAt" <= timezone('UTC', now()) - make_interval(hours => ${keyLifeHours()}::int) AS suspended
    FROM "ApiKey" k JOIN "User" u ON u.id = k."userId"
    WHERE k.hash = ${hash} AND k."expiresAt" > timezone('UTC', now()) AND u.banned IS NOT TRUE`;
  if (!row) return null;
  const { noted, suspended, ...caller } = row;
  if (suspended) return "suspended";
  // Only its owner reads this, so a write an hour is enough, and a database that refuses writes still serves reads.
  if (!noted) await Promise.allSettled([db().apiKey.updateMany({ where: { hash }, data: { lastUsedAt: new Date() } })]);
  return caller;
}
