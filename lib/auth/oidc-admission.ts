import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import type { User as UserRow } from "@/lib/db/generated/client";
import { isObject } from "@/lib/json/parse";
import { audit } from "@/lib/team/audit";
import { googleDomain, isGoogle } from "./google";

/** Who the identity provider says is signing in. */
export type Identity = {
  email: string;
  name?: string;
  verified: boolean;
  groups: string[];
  claims?: Record<string, unknown>;
};

type Denial = "email_unverified" | "not_admitted" | "not_work_account";

export const identityProvider = { email: "identity provider" };

export function groupsIn(claims: Record<string, unknown> = {}): string[] {
  // A single group may come as a plain string.
  return [claims[config().settings.HOLDFAST_OIDC_GROUPS_CLAIM]].flat().filter((group) => typeof group === "string");
}

/** For somebody in very many groups, Entra ID sends only word that there are some. That is not the same as none. */
export function groupsAreLeftOut(claims: Record<string, unknown> = {}): boolean {
  const claim = config().settings.HOLDFAST_OIDC_GROUPS_CLAIM;
  if (claim in claims) return false;
  return (
    (isObject(claims._claim_names) && claim in claims._claim_names) || (claim === "groups" && claims.hasgroups === true)
  );
}

/** A timed ban is lifted by the sign-in that comes after it. */
export function isDisabled({ banned, banExpires }: UserRow): boolean {
  return banned === true && (banExpires === null || banExpires > new Date());
}

/** Why this person may not come in. The sign-in page has the words for each. */
export function denialOf({ email, verified, groups, claims = {} }: Identity): Denial | undefined {
  const { settings } = config();
  const { HOLDFAST_OIDC_DOMAINS: domains = [], HOLDFAST_OIDC_GROUPS: allowed = [] } = settings;
  if (domains.length > 0 && !domains.includes("*")) {
    if (!domains.includes(email.slice(email.lastIndexOf("@") + 1))) return "not_admitted";
    if (isGoogle(claims) && !domains.includes(googleDomain(claims) ?? "")) return "not_work_account";
    if (!verified && !settings.HOLDFAST_OIDC_TRUST_EMAILS) return "email_unverified";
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
  const [passwords, , keys] = await db().$transaction([
    db().account.deleteMany({ where: { ...where, providerId: "credential" } }),
    db().session.deleteMany({ where }),
    db().apiKey.deleteMany({ where }),
    db().account.deleteMany({ where }),
  ]);
  const deleted = [passwords.count > 0 && "password", keys.count > 0 && keysInWords(keys.count)]
    .filter(Boolean)
    .join(" and ");
  if (!deleted) return;
  const notice = `Your account now uses single sign-on. To keep it yours alone, this deleted its ${deleted}. Your conversations are unchanged.`;
  const { email } = await db().user.update({ where: { id: userId }, data: { notice } });
  await audit(identityProvider, "user.linked", email, `deleted its ${deleted}`);
}

/** The refusal may be a mistake at the provider, so the keys are only suspended, until it admits the person again. */
export async function shutOut(userId: string): Promise<void> {
  const [{ email }, keys] = await db().$transaction([
    db().user.update({ where: { id: userId }, data: { refusedAt: new Date(), sessions: { deleteMany: {} } } }),
    db().apiKey.count({ where: { userId } }),
  ]);
  if (keys > 0) await audit(identityProvider, "key.suspended", email, keysInWords(keys));
}

function keysInWords(count: number): string {
  return count === 1 ? "API key" : `${count} API keys`;
}
