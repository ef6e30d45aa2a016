import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { Client } from "./client";

type Claims = {
  email?: string;
  email_verified?: boolean;
  name?: string;
  groups?: string[] | string;
  hd?: string;
  /** Claims that only the ID token has, and those that it lacks. */
  idToken?: object;
  userInfoOnly?: string[];
};

/** The settings of an app that signs on through `startIdentityProvider(port, ...)`. */
export const signOnSettings = (port: number) => ({
  HOLDFAST_OIDC_ISSUER: `http://127.0.0.1:${port}`,
  HOLDFAST_OIDC_CLIENT_ID: "holdfast",
  HOLDFAST_OIDC_CLIENT_SECRET: "a secret+with/awkward:characters",
});

/**
 * A real OpenID provider. Its login page takes any name in `people`, and asks for no password.
 * With `issuer`, its ID tokens carry that name and all the claims, as Google's do. Every endpoint stays on `port`.
 */
export async function startIdentityProvider(port: number, appUrl: string, issuer?: string) {
  const people = new Map<string, Claims>();
  const claimsOf = (sub: string, use: string) => {
    const { idToken, userInfoOnly = [], ...claims } = people.get(sub) ?? {};
    const left = Object.fromEntries(userInfoOnly.map((name) => [name, undefined]));
    return { sub, ...claims, ...(use === "id_token" && { ...idToken, ...left }) };
  };
  const hanging = new Set<string>();
  const settings = signOnSettings(port);
  const provider = new Provider(issuer ?? settings.HOLDFAST_OIDC_ISSUER, {
    conformIdTokenClaims: !issuer,
    clients: [
      {
        client_id: settings.HOLDFAST_OIDC_CLIENT_ID,
        client_secret: settings.HOLDFAST_OIDC_CLIENT_SECRET,
        redirect_uris: [`${appUrl}/api/auth/callback/oidc`],
      },
    ],
    claims: { email: ["email", "email_verified", "hd"], profile: ["name", "_claim_names"], groups: ["groups"] },
    findAccount: (_context, sub) => ({ accountId: sub, claims: (use) => claimsOf(sub, use) }),
    // The built-in pages load a font from the internet.
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
  });
  const serve = provider.callback();
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", provider.issuer);
    if (hanging.has(pathname)) return;
    if (!pathname.startsWith("/interaction/")) return serve(request, response);
    const accountId = searchParams.get("login");
    if (!accountId) {
      return response
        .setHeader("content-type", "text/html")
        .end('<form><input name="login" aria-label="Login"></form>');
    }
    const grant = new provider.Grant({ accountId, clientId: settings.HOLDFAST_OIDC_CLIENT_ID });
    grant.addOIDCScope("openid email profile groups");
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });
  await once(server.listen(port, "127.0.0.1"), "listening");

  /** Follows the redirects as a browser would. Gives the signed-in client, or the error that the sign-in page is given. */
  async function signOn(login: string, { keepsCookies = true } = {}): Promise<Client | string> {
    const jar = new Map<string, string>();
    const cookie = (): string => [...jar.values()].join("; ");
    let next = new URL(`${appUrl}/api/auth/sign-in/oidc`);
    while (!["/", "/sign-in"].includes(next.pathname)) {
      if (next.hostname !== "127.0.0.1") throw new Error(`The sign-on left this machine, for ${next}`);
      if (next.pathname.startsWith("/interaction/")) next.searchParams.set("login", login);
      if (next.origin === appUrl && !keepsCookies) jar.clear();
      const origin = next.pathname.includes("/callback/") ? settings.HOLDFAST_OIDC_ISSUER : next.origin;
      const response = await fetch(next, { redirect: "manual", headers: { cookie: cookie(), origin } });
      for (const set of response.headers.getSetCookie()) jar.set(set.replace(/=.*/, ""), set.replace(/;.*/, ""));
      const location = response.headers.get("location");
      if (!location) throw new Error(await response.text());
      next = new URL(location, next);
    }
    return next.searchParams.get("error") ?? new Client(appUrl, cookie());
  }
  return { people, hanging, signOn, close: () => server.close().closeAllConnections() };
}
