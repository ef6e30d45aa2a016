import { setTimeout as sleep } from "node:timers/promises";
import type { BetterAuthOptions } from "better-auth";
import { createAuthMiddleware } from "better-auth/api";
import { betterAuth } from "better-auth/minimal";
import { admin } from "better-auth/plugins/admin";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { LRUCache } from "lru-cache";
import { config } from "@/lib/config";
import { once } from "@/lib/config/once";
import { db } from "@/lib/db/client";
import { ApiError } from "@/lib/protocol/error";
import { pageOfThisSite, signInPath } from "@/lib/protocol/sign-in";
import { audit } from "@/lib/team/audit";
import { logError } from "@/lib/telemetry/logger";
import { sharedOptions } from "./better-auth";
import { recordSignOn } from "./oidc-account";
import {
  denialOf,
  groupsAreLeftOut,
  groupsIn,
  handOver,
  hasOtherIdentity,
  type Identity,
  isDisabled,
  shutOut,
} from "./oidc-admission";
import { discoverProvider } from "./oidc-provider";
import { appUrl, clientAddress } from "./origin";

type SignOn = Record<"start" | "finish", (request: Request) => Promise<Response>>;
type Gate = NonNullable<NonNullable<BetterAuthOptions["user"]>["validateUserInfo"]>;

/** The plugin would wait five minutes for a token endpoint that hangs. */
export const signOnLimits = { stepMs: 10_000 };

/** Carries the identity from the check of a callback, when there may be no user yet, to its end. */
const admitted = new WeakMap<Request, Identity>();
/** The callbacks whose browsers were told that sign-on failed. A late answer from the provider must change nothing. */
const abandoned = new WeakSet<Request>();

const sourceOf = (request: Request): string => `sign-on, from ${clientAddress(request.headers)}`;

const admit: Gate = async ({ user: { id, email = "", name, emailVerified = false }, source }, { request }) => {
  if (!request || abandoned.has(request)) return { error: "not_admitted" };
  const claims = source.oauth?.profile;
  const identity = {
    email,
    // Where the provider has no name, the email stands in for it, and must not replace one that the person gave.
    name: name?.toLowerCase() === email ? undefined : name,
    verified: emailVerified,
    groups: groupsIn(claims),
    claims,
  };
  const account = id ? await db().user.findUnique({ where: { id } }) : null;
  const linking = source.action === "link-account";
  const refuse = async (error: string): Promise<{ error: string }> => {
    await audit({ email }, "sign-in.refused", "", `${sourceOf(request)}: ${error}`);
    return { error };
  };

  if (groupsAreLeftOut(claims)) return refuse("too_many_groups");
  if (account && isDisabled(account)) return refuse("account_disabled");
  if (account && linking && (await hasOtherIdentity(account.id, String(claims?.iss))))
    return refuse("account_not_linked");
  const denial = denialOf(identity);
  if (denial && account && !linking) await shutOut(account.id);
  if (denial) return refuse(denial);
  if (account && linking) await handOver(account.id);
  admitted.set(request, identity);
  return undefined;
};

const welcome = createAuthMiddleware(async ({ request, context: { newSession } }) => {
  const identity = request && admitted.get(request);
  if (!identity || !newSession) return;
  await audit(newSession.user, "sign-in.succeeded", "", sourceOf(request));
  await recordSignOn(newSession.user.id, identity);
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
  return {
    start: async (request) => {
      const next = pageOfThisSite(new URL(request.url).searchParams.get("next"));
      const body = { provider: "oidc", callbackURL: appUrl() + next, errorCallbackURL: appUrl() + signInPath(next) };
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
    const answer = connection()
      .forceFetch("oidc")
      .then((connected) => connected[step](request));
    const tooLate = sleep(signOnLimits.stepMs, null, { ref: false });
    const response = await Promise.race([answer, tooLate]);
    if (response) return response;
    throw new Error("The identity provider did not answer in time.");
  } catch (error) {
    abandoned.add(request);
    logError("sign-on failed", error);
    return Response.redirect(`${appUrl()}/sign-in?error=provider_unavailable`);
  }
}
