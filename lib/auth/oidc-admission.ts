import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { isLastAdminError } from "./accounts";
import { googleDomain, isGoogle } from "./google";

/** Who the identity provider says is signing in. */
export type Identity = { email: string; verified: boolean; groups: string[]; claims?: Record<string, unknown> };

type Denial = "email_unverified" | "not_admitted" | "not_work_account";

export function groupsIn(claims: Record<string, unknown> = {}): string[] {
  // A single group may come as a plain string.
  return [claims[config().settings.HOLDFAST_OIDC_GROUPS_CLAIM]].flat().filter((group) => typeof group === "string");
}

/** Why this person may not come in. The sign-in page has the words for each. */
export function denialOf({ email, verified, groups, claims = {} }: Identity): Denial | undefined {
  const { settings } = config();
  const { HOLDFAST_OIDC_DOMAINS: domains = [], HOLDFAST_OIDC_GROUPS: allowed = [] } = settings;
  if (domains.length > 0 && !domains.includes("*")) {
    if (!domains.includes(email.slice(email.lastIndexOf("@") + 1))) return "not_admitted";
    if (isGoogle(claims) && !domains.includes(googleDomain(claims) ?? "")) return "not_work_account";
    if (!verified) return "email_unverified";
  }
  const member = groups.some((group) => allowed.includes(group) || group === settings.HOLDFAST_OIDC_ADMIN_GROUP);
  return allowed.length === 0 || member ? undefined : "not_admitted";
}

/** An address can pass to a new holder, who must not inherit the last one's conversations. */
export async function hasOtherIdentity(userId: string, issuer: string): Promise<boolean> {
  const where = { userId, providerId: "oidc", accountId: { startsWith: `${issuer} ` } };
  return (await db().account.count({ where })) > 0;
}

/**
 * An admin who created or invited this account may know its password, and have a session or a key from it. None of
 * these may outlast its real owner's arrival. Only an account whose email is verified already keeps them.
 */
export async function handOver(userId: string): Promise<void> {
  const where = { userId, user: { emailVerified: false } };
  await db().$transaction([
    db().account.deleteMany({ where }),
    db().session.deleteMany({ where }),
    db().apiKey.deleteMany({ where }),
  ]);
}

export async function shutOut(userId: string): Promise<void> {
  await db().$transaction([
    db().session.deleteMany({ where: { userId } }),
    db().apiKey.deleteMany({ where: { userId } }),
  ]);
}

/** Gives the person's new role, if their groups have changed it. */
export async function recordSignOn(id: string, groups: string[]): Promise<string | undefined> {
  const now = new Date();
  const before = await db().user.update({ where: { id }, data: { groups, signedInAt: now, signedOnAt: now } });
  const adminGroup = config().settings.HOLDFAST_OIDC_ADMIN_GROUP;
  const role = adminGroup && (groups.includes(adminGroup) ? "admin" : "user");
  if (!role || role === before.role) return undefined;
  try {
    await db().user.update({ where: { id }, data: { role } });
    return role;
  } catch (error) {
    if (isLastAdminError(error)) return undefined;
    throw error;
  }
}
