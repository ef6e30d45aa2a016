import type { BetterAuthOptions } from "better-auth";
import { createAuthMiddleware } from "better-auth/api";
import { betterAuth } from "better-auth/minimal";
import { admin } from "better-auth/plugins/admin";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { LRUCache } from "lru-cache";
import { config } from "@/lib/config";
import { once } from "@/lib/config/once";
import { ApiError } from "@/lib/protocol/error";
import { audit } from "@/lib/team/audit";
import { logError } from "@/lib/telemetry/logger";
import { sharedOptions } from "./better-auth";
import { denialOf, groupsIn, handOver, hasOtherIdentity, recordSignOn, shutOut } from "./oidc-admission";
import { discoverProvider } from "./oidc-provider";
import { appUrl, clientAddress } from "./origin";

type SignOn = { start: () => Promise<Response>; finish: (request: Request) => Promise<Response> };
type Gate = NonNullable<NonNullable<BetterAuthOptions["user"]>["validateUserInfo"]>;

/** Carries the groups from the check of a callback, when there may be no user yet, to its end. */
const admitted = new WeakMap<Request, string[]>();

const sourceOf = (request: Request): string => `sign-on, from ${clientAddress(request.headers)}`;

const admit: Gate = async ({ user: { id, email = "", emailVerified = false }, source }, { request }) => {
  if (!request) return { error: "not_admitted" };
  const claims = source.oauth?.profile;
  const groups = groupsIn(claims);
  const linkTo = source.action === "link-account" && id;
  const taken = linkTo && (await hasOtherIdentity(linkTo, String(claims?.iss)));
  const error = taken ? "account_not_linked" : denialOf({ email, verified: emailVerified, groups, claims });
  if (error) {
    if (source.action === "sign-in" && id) await shutOut(id);
    await audit({ email }, "sign-in.refused", "", `${sourceOf(request)}: ${error}`);
    return { error };
  }
  if (linkTo) await handOver(linkTo);
  admitted.set(request, groups);
  return undefined;
};

const welcome = createAuthMiddleware(async ({ request, context: { newSession } }) => {
  const groups = request && admitted.get(request);
  if (!groups || !newSession) return;
  const role = await recordSignOn(newSession.user.id, groups);
  await audit(newSession.user, "sign-in.succeeded", "", sourceOf(request));
  if (role) await audit({ email: "identity provider" }, "user.role-changed", newSession.user.email, role);
});

/** An instance of its own, because the plugin asks the provider as it starts, and all its calls wait for that. */
async function connect(): Promise<SignOn> {
  const instance = betterAuth({
    ...sharedOptions(),
    plugins: [admin(), genericOAuth({ config: [await discoverProvider()] })],
    user: { validateUserInfo: admit },
    hooks: { after: welcome },
    account: {
      // Anybody can start a sign-on, so it must leave no row behind.
      storeStateStrategy: "cookie",
      // The provider must still say that the email is verified. Ours cannot be: we send no mail.
      accountLinking: { requireLocalEmailVerified: false },
      updateAccountOnSignIn: false,
    },
    // The provider's tokens are of no use to us, and would only be there to be stolen.
    databaseHooks: {
      account: { create: { before: async () => ({ data: { accessToken: null, refreshToken: null, idToken: null } }) } },
    },
    onAPIError: { errorURL: `${appUrl()}/sign-in`, throw: true },
  });
  const body = { provider: "oidc", callbackURL: `${appUrl()}/` };
  return {
    start: async () => {
      const { headers } = await instance.api.signInSocial({ body, returnHeaders: true });
      return new Response(null, { status: 302, headers });
    },
    finish: instance.handler,
  };
}

/** A failure is not remembered, so sign-on works again as soon as the provider does. */
const connection = once("signOn", () => new LRUCache<"oidc", SignOn>({ max: 1, ttl: 600_000, fetchMethod: connect }));

/** Both steps are navigations, so a failure leads to the sign-in page and not to JSON. */
export async function signOn(step: keyof SignOn, request: Request): Promise<Response> {
  if (!config().settings.HOLDFAST_OIDC_ISSUER) throw new ApiError(404, "not_found", "Sign-on is not set up here.");
  try {
    return await (await connection().forceFetch("oidc"))[step](request);
  } catch (error) {
    logError("sign-on failed", error);
    return Response.redirect(`${appUrl()}/sign-in?error=provider_unavailable`);
  }
}
