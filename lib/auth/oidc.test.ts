import { afterAll, expect, test } from "vitest";
import { config } from "@/lib/config";
import { loadConfig } from "@/lib/config/load";
import { db } from "@/lib/db/client";
import { ADMIN, signIn } from "@/lib/testing/client";
import { temporaryFolder } from "@/lib/testing/folders";
import { signOnSettings, startIdentityProvider } from "@/lib/testing/identity-provider";
import { freePort } from "@/lib/testing/ports";
import { serveRoutes } from "@/lib/testing/routes";

const { url, admin, stranger, newPerson } = await serveRoutes();
const port = await freePort();
Object.assign(config().settings, signOnSettings(port), {
  HOLDFAST_OIDC_DOMAINS: ["example.com"],
  HOLDFAST_OIDC_GROUPS: ["staff"],
  HOLDFAST_OIDC_ADMIN_GROUP: "operators",
});
const whileDown = await stranger.fetch("/api/auth/sign-in/oidc");
const provider = await startIdentityProvider(port, url);
afterAll(provider.close);

function signOn(login, claims, options?) {
  provider.people.set(login, { email: `${login}@example.com`, email_verified: true, groups: ["staff"], ...claims });
  return provider.signOn(login, options);
}

const signedIn = async (client, headers?) => (await client.fetch("/api/account", { headers })).ok;

test("sign-on says that the provider is down, and works as soon as it is up, keeping none of its tokens", async () => {
  expect(whileDown.headers.get("location")).toBe(`${url}/sign-in?error=provider_unavailable`);
  const client = await signOn("first", { name: "First" });
  expect(await client.get("/api/account")).toEqual({
    name: "First",
    email: "first@example.com",
    role: "user",
    recover: true,
    hasPassword: false,
  });
  await signOn("first");
  expect(await db().account.findMany({ where: { providerId: "oidc" } })).toMatchObject([
    { accessToken: null, idToken: null },
  ]);
  const { session } = await client.get("/api/auth/get-session");
  expect(Math.round((Date.parse(session.expiresAt) - Date.now()) / 3_600_000)).toBe(24);
});

test.each([
  [{ email: "outsider@example.com.example.org" }, "not_admitted"],
  [{ email: "outsider@notexample.com" }, "not_admitted"],
  [{ groups: ["guests"] }, "not_admitted"],
  [{ groups: undefined }, "not_admitted"],
  [{ email_verified: false }, "email_unverified"],
  [{ email_verified: undefined }, "email_unverified"],
  [{ email: undefined }, "email_not_found"],
])("%o is refused as %s, and gets no account", async (claims, error) => {
  expect(await signOn("outsider", claims)).toBe(error);
  expect(await db().user.count({ where: { email: { startsWith: "outsider" } } })).toBe(0);
});

test("a callback signs in only the browser that set out", async () => {
  expect(await signOn("lured", {}, { keepsCookies: false })).toBe("state_mismatch");
});

test("the admin group gives and takes the role, and leaving the allowed groups ends sign-ins and keys", async () => {
  const client = await signOn("mover", { groups: "operators" });
  expect(await client.get("/api/account")).toMatchObject({ role: "admin" });
  await signOn("mover", { groups: ["staff"] });
  expect(await client.get("/api/account")).toMatchObject({ role: "user" });
  const { key } = await client.post("/api/account/keys", { name: "script" });
  expect(await signOn("mover", { groups: [] })).toBe("not_admitted");
  expect([await signedIn(client), await signedIn(stranger, { authorization: `Bearer ${key}` })]).toEqual([
    false,
    false,
  ]);
  const { entries } = await admin.get("/api/admin/audit?q=mover");
  expect(entries.map(({ action }) => action)).toEqual([
    "sign-in.refused",
    "key.suspended",
    "key.created",
    "user.role-changed",
    "sign-in.succeeded",
    "user.role-changed",
    "sign-in.succeeded",
  ]);
});

test("only a verified email links to an account, and what an admin may have known of it then stops working", async () => {
  const { client: earlier, email, password, id } = await newPerson();
  const { key } = await earlier.post("/api/account/keys", { name: "script" });
  const conversation = await earlier.post("/api/conversations");
  config().settings.HOLDFAST_OIDC_DOMAINS = ["*"];
  expect(await signOn("claimant", { email, email_verified: false })).toBe("account_not_linked");
  expect(await signedIn(earlier)).toBe(true);

  const owner = await signOn("owner", { email });
  expect(await owner.get(`/api/conversations/${conversation.id}`)).toMatchObject(conversation);
  expect([await signedIn(earlier), await signedIn(stranger, { authorization: `Bearer ${key}` })]).toEqual([
    false,
    false,
  ]);
  await expect(signIn(url, { email, password })).rejects.toThrow("401");

  expect(await signOn("successor", { email })).toBe("account_not_linked");
  await admin.post("/api/auth/admin/ban-user", { userId: id });
  expect(await signOn("owner", { email })).toBe("account_disabled");
});

test("the first admin keeps their password, and the last admin their role", async () => {
  const client = await signOn("founder", { email: ADMIN.email });
  expect(await client.get("/api/account")).toMatchObject({ role: "admin", hasPassword: true });
});

test.each([
  [{ HOLDFAST_PASSWORD_SIGN_IN: "off" }, "or nobody could sign in"],
  [{ HOLDFAST_OIDC_ISSUER: "https://id.example.com" }, "needs HOLDFAST_OIDC_CLIENT_ID"],
  [signOnSettings(1), "needs HOLDFAST_OIDC_DOMAINS or HOLDFAST_OIDC_GROUPS"],
  [{ ...signOnSettings(1), HOLDFAST_OIDC_DOMAINS: " , " }, "needs HOLDFAST_OIDC_DOMAINS or HOLDFAST_OIDC_GROUPS"],
  [{ HOLDFAST_TRUSTED_PROXIES: "127.0.0.1, nginx" }, "must be addresses or ranges"],
])("%o stops the start", (env, message) => {
  expect(() => loadConfig(env, temporaryFolder())).toThrow(message);
});
