import type { GenericOAuthConfig } from "better-auth/plugins/generic-oauth";
import { z } from "zod";
import { config } from "@/lib/config";
import { googleDomain, isGoogle } from "./google";

const timeoutMs = 5000;

const discoverySchema = z.object({
  issuer: z.string(),
  userinfo_endpoint: z.url().optional(),
  scopes_supported: z.array(z.string()).default([]),
  // The default is the one that OpenID Connect Discovery gives.
  token_endpoint_auth_methods_supported: z.array(z.string()).default(["client_secret_basic"]),
});

const claimsSchema = z.looseObject({
  sub: z.string(),
  email: z.string().optional(),
  name: z.string().optional(),
});

type Claims = z.infer<typeof claimsSchema>;

/** Asks the identity provider how it is to be spoken to. Throws while it is unavailable. */
export async function discoverProvider(): Promise<GenericOAuthConfig> {
  const { HOLDFAST_OIDC_ISSUER = "", HOLDFAST_OIDC_CLIENT_ID = "", HOLDFAST_OIDC_CLIENT_SECRET } = config().settings;
  const wellKnown = "/.well-known/openid-configuration";
  const discoveryUrl = HOLDFAST_OIDC_ISSUER.replace(wellKnown, "").replace(/\/$/, "") + wellKnown;
  const found = discoverySchema.parse(await getJson(discoveryUrl));
  return {
    providerId: "oidc",
    discoveryUrl,
    clientId: HOLDFAST_OIDC_CLIENT_ID,
    clientSecret: HOLDFAST_OIDC_CLIENT_SECRET,
    authentication: found.token_endpoint_auth_methods_supported.includes("client_secret_basic") ? "basic" : "post",
    // Some providers send groups only under this scope, and others refuse a scope that they do not know.
    scopes: ["openid", "email", "profile", ...found.scopes_supported.filter((scope) => scope === "groups")],
    requireIdTokenVerification: true,
    // A subject is unique only at its issuer, and the issuer can be changed.
    accountSubject: ({ profile }) => `${found.issuer} ${profile.sub}`,
    getUserInfo: async ({ idToken, accessToken }) => {
      if (!idToken) return null;
      const claims = await readClaims(idToken, accessToken, found.userinfo_endpoint);
      const personalAccount = isGoogle(claims) && !googleDomain(claims);
      const emailVerified = String(claims.email_verified) === "true" && !personalAccount;
      return { ...claims, name: claims.name || claims.email, emailVerified };
    },
  };
}

/** The plugin has verified the ID token by now. A provider may keep some claims out of it, as Okta does `email_verified`. */
async function readClaims(idToken: string, accessToken?: string, userInfoUrl?: string): Promise<Claims> {
  const signed = claimsSchema.parse(JSON.parse(Buffer.from(idToken.split(".")[1] ?? "", "base64url").toString()));
  const { HOLDFAST_OIDC_GROUPS_CLAIM: groups, HOLDFAST_OIDC_TRUST_EMAILS: trusted } = config().settings;
  const wanted = ["email", groups, ...(trusted ? [] : ["email_verified"])];
  if (!userInfoUrl || wanted.every((claim) => claim in signed)) return signed;
  const asked = claimsSchema.parse(await getJson(userInfoUrl, { Authorization: `Bearer ${accessToken}` }));
  // The plugin refuses the result if its `sub` is not the token's. "Verified" must be said of the email that is used.
  const otherEmail = asked.email && asked.email !== signed.email;
  const merged = { ...signed, ...(otherEmail && { email_verified: false }), ...asked };
  // These two count only when they are signed.
  return { ...merged, iss: signed.iss, hd: signed.hd };
}

async function getJson(url: string, headers?: HeadersInit): Promise<unknown> {
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(timeoutMs) });
  if (response.ok) return response.json();
  throw Object.assign(new Error("The identity provider refused."), { code: `HTTP_${response.status}` });
}
