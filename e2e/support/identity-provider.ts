import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

type Claims = { email?: string; email_verified?: boolean; name?: string; groups?: string[] | string };

/** The settings of an app that signs on through `startIdentityProvider(port, ...)`. */
export const signOnSettings = (port: number) => ({
  HOLDFAST_OIDC_ISSUER: `http://127.0.0.1:${port}`,
  HOLDFAST_OIDC_CLIENT_ID: "holdfast",
  HOLDFAST_OIDC_CLIENT_SECRET: "a secret+with/awkward:characters",
});

/** A real OpenID provider. Its login page takes any name in `people`, and asks for no password. */
export async function startIdentityProvider(port: number, appUrl: string) {
  const people = new Map<string, Claims>();
  const settings = signOnSettings(port);
  const provider = new Provider(settings.HOLDFAST_OIDC_ISSUER, {
    clients: [
      {
        client_id: settings.HOLDFAST_OIDC_CLIENT_ID,
        client_secret: settings.HOLDFAST_OIDC_CLIENT_SECRET,
        redirect_uris: [`${appUrl}/api/auth/callback/oidc`],
      },
    ],
    claims: { email: ["email", "email_verified"], profile: ["name"], groups: ["groups"] },
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, ...people.get(sub) }) }),
    // The built-in pages load a font from the internet.
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
  });
  const serve = provider.callback();
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", provider.issuer);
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
  return { people, close: () => server.close().closeAllConnections() };
}
