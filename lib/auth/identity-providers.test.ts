import { afterAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { pageOfThisSite } from "@/lib/protocol/sign-in";
import { Client } from "@/lib/testing/client";
import { signOnSettings, startIdentityProvider } from "@/lib/testing/identity-provider";
import { freePort } from "@/lib/testing/ports";
import { serveRoutes } from "@/lib/testing/routes";
import { signOnLimits } from "./oidc";

const { url, admin, stranger, newPerson } = await serveRoutes();
const port = await freePort();
const provider = await startIdentityProvider(port, url, "https://id.example.com");
afterAll(provider.close);

const settings = config().settings;
beforeEach(() => {
  const usual = { HOLDFAST_OIDC_DOMAINS: ["example.com"], HOLDFAST_OIDC_TRUST_EMAILS: false };
  Object.assign(settings, signOnSettings(port), usual, {
    HOLDFAST_OIDC_GROUPS: [],
    HOLDFAST_OIDC_ADMIN_GROUP: undefined,
  });
});

function signOn(login, claims = {}) {
  provider.people.set(login, { email: `${login}@example.com`, email_verified: true, groups: ["staff"], ...claims });
  return provider.signOn(login);
}
const keyOf = async (client) => (await client.post("/api/account/keys", { name: "script" })).key;
const statusWith = async (key) =>
  (await stranger.fetch("/api/account", { headers: { authorization: `Bearer ${key}` } })).status;
const audited = async (q) => (await admin.get(`/api/admin/audit?${new URLSearchParams({ q })}`)).entries;

const objectId = "6f1d2c3e-8a47-4b5c-9d20-3e5f7a9b1c04";

test.each([
  ["okta", { userInfoOnly: ["email_verified"] }, false, "staff"],
  ["keycloak", { groups: ["/harbour/admins"] }, false, "/harbour/admins"],
  ["authentik", { email_verified: false }, true, "staff"],
  ["entra", { email_verified: undefined, groups: undefined, idToken: { groups: [objectId] } }, true, objectId],
])("a token shaped as %s's admits its admin, with that provider's recipe", async (login, claims, needsTrust, group) => {
  settings.HOLDFAST_OIDC_ADMIN_GROUP = group;
  if (needsTrust) expect(await signOn(login, claims)).toBe("email_unverified");
  settings.HOLDFAST_OIDC_TRUST_EMAILS = needsTrust;
  expect(await (await signOn(login, claims)).get("/api/account")).toMatchObject({ role: "admin" });
});

test("an email that is only trusted links no account, and takes no invitation", async () => {
  settings.HOLDFAST_OIDC_TRUST_EMAILS = true;
  const { email, client } = await newPerson();
  expect(await signOn("claimant", { email, email_verified: false })).toBe("account_not_linked");
  expect(await client.get("/api/account")).toMatchObject({ hasPassword: true });
  await admin.post("/api/admin/invitations", { email: "hopeful@example.com", role: "admin" });
  expect(await (await signOn("hopeful", { email_verified: false })).get("/api/account")).toMatchObject({
    role: "user",
  });
});

test("groups that Entra ID left out refuse the sign-on, and change nothing", async () => {
  settings.HOLDFAST_OIDC_ADMIN_GROUP = "staff";
  const client = await signOn("busy");
  const key = await keyOf(client);
  const before = await db().user.findUnique({ where: { email: "busy@example.com" } });
  const overage = { groups: undefined, idToken: { _claim_names: { groups: "src1" } } };
  expect(await signOn("busy", overage)).toBe("too_many_groups");
  expect(await db().user.findUnique({ where: { email: "busy@example.com" } })).toEqual(before);
  expect([(await client.get("/api/account")).role, await statusWith(key)]).toEqual(["admin", 200]);
});

test("a refused sign-on suspends the keys until the next that is admitted", async () => {
  settings.HOLDFAST_OIDC_GROUPS = ["staff"];
  const key = await keyOf(await signOn("mover"));
  expect(await signOn("mover", { groups: [] })).toBe("not_admitted");
  expect(await statusWith(key)).toBe(401);
  await signOn("mover");
  expect(await statusWith(key)).toBe(200);
});

test("linking tells the person and the audit list what it deleted, and a disabled account is not linked", async () => {
  const { id, email, client } = await newPerson();
  await keyOf(client);
  await admin.post("/api/auth/admin/ban-user", { userId: id });
  expect(await signOn("owner", { email })).toBe("account_disabled");
  expect(await audited("account_disabled")).toMatchObject([{ actor: email, action: "sign-in.refused" }]);
  expect(await db().apiKey.count({ where: { userId: id } })).toBe(1);

  await admin.post("/api/auth/admin/unban-user", { userId: id });
  const owner = await signOn("owner", { email });
  expect(await audited("user.linked")).toMatchObject([{ target: email, detail: "deleted its password and API key" }]);
  const notice = async () => (await db().user.findUnique({ where: { id } })).notice;
  expect(await notice()).toContain("password and API key");
  await owner.post("/api/account", { notice: null });
  expect(await notice()).toBeNull();
});

test("a new name and email are taken over, and rules and budgets follow the person", async () => {
  await signOn("wed", { name: "Before" });
  config().budgets = [{ per: "day", tokens: 500, people: ["wed@example.com"] }];
  onTestFinished(() => void Object.assign(config(), { budgets: [] }));
  await admin.post("/api/admin/budgets", { per: "month", measure: "tokens", limit: 900, email: "wed@example.com" });
  await admin.post("/api/admin/access", { resource: "model:demo/assistant", only: { emails: ["wed@example.com"] } });

  const client = await signOn("wed", { name: "After", email: "After@example.com" });
  expect(await client.get("/api/account")).toMatchObject({ name: "After", email: "after@example.com" });
  expect((await client.get("/api/budgets")).balances.map(({ limit }) => limit)).toEqual([900, 500]);
  expect((await client.get("/api/models")).models).toHaveLength(1);

  const taken = await signOn("wed", { email: (await newPerson()).email });
  expect(await taken.get("/api/account")).toMatchObject({ name: "After", email: "after@example.com" });
});

test("an invitation's role is kept by signing on", async () => {
  await admin.post("/api/admin/invitations", { email: "guest@example.com", role: "admin" });
  expect(await (await signOn("guest")).get("/api/account")).toMatchObject({ role: "admin" });
  expect((await admin.get("/api/admin/people?q=guest")).people).toMatchObject([{ invitedBy: "admin@example.com" }]);
  expect(await db().invitation.count({ where: { email: "guest@example.com" } })).toBe(0);
});

test("a token endpoint that hangs sends the browser back to the sign-in page", async () => {
  expect(await signOn("patient")).toBeInstanceOf(Client);
  provider.hanging.add("/token");
  signOnLimits.stepMs = 1500;
  expect(await signOn("patient")).toBe("provider_unavailable");
});

test.each([
  "//evil.example",
  "/\\evil.example",
  "https://evil.example",
  "/.//evil.example",
  "/\t/evil.example",
  "/api/export",
  ["/a"],
  undefined,
])("signing in never leads to %j", (next) => expect(pageOfThisSite(next)).toBe("/"));
