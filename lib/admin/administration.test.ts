import { afterAll, expect, test } from "vitest";
import { config } from "@/lib/config";
import { providerSchema } from "@/lib/config/providers";
import { db } from "@/lib/db/client";
import { sweep } from "@/lib/team/retention";
import { startBillingServer } from "@/lib/testing/billing-server";
import { ADMIN, signIn } from "@/lib/testing/client";
import { startProvider } from "@/lib/testing/provider";
import { serveRoutes } from "@/lib/testing/routes";
import { mcpServerSchema } from "@/lib/tools/mcp/section";
import { closeTools } from "@/lib/tools/registry";

const provider = await startProvider({ models: [{ id: "large" }, { id: "small" }] });
const billing = await startBillingServer();
config().providers = [providerSchema.parse({ id: "mock", api: "chat", baseUrl: provider.baseUrl })];
config().mcpServers = [mcpServerSchema.parse({ id: "billing", url: billing.url })];
const { url, admin, newPerson } = await serveRoutes();
afterAll(() => closeTools().then(() => [provider.close(), billing.close()]));

const status = async (client, path, json?) => (await client.fetch(path, { json })).status;
const restrict = (resource, only) => admin.post("/api/admin/access", { resource, only });
const recorded = async (q) => (await admin.get(`/api/admin/audit?q=${q}`)).entries.reverse();

test("an empty cursor gives the first page of the audit list", async () => {
  const first = await admin.get("/api/admin/audit");
  expect(first.entries).not.toEqual([]);
  expect(await admin.get("/api/admin/audit?cursor=")).toEqual(first);
});

test("no endpoint lets an admin become somebody else", async () => {
  const { id: userId } = await newPerson();
  const json = { userId, newPassword: "known to the admin", data: { email: "admin2@example.com" } };
  for (const endpoint of ["impersonate-user", "set-user-password", "list-user-sessions", "update-user"]) {
    expect(await status(admin, `/api/auth/admin/${endpoint}`, json)).toBe(404);
  }
  const person = { email: "new@example.com", name: "New" };
  for (const endpoint of ["sign-up/email", "change-email", "link-social", "request-password-reset"]) {
    expect(await status(admin, `/api/auth/${endpoint}`, person)).toBe(404);
  }
  expect(await status(admin, "/api/auth/update-user", person)).toBe(400);
  expect(await status(admin, "/api/auth/admin/create-user", { ...person, data: { emailVerified: true } })).toBe(400);
  expect(JSON.stringify(await admin.get("/api/auth/admin/list-users?limit=100"))).not.toMatch(/token|password/i);
});

test("the last admin stays, also when two remove each other at once", async () => {
  const { user: first } = await admin.get("/api/auth/get-session");
  expect(await status(admin, "/api/auth/admin/set-role", { userId: first.id, role: "user" })).toBe(400);
  expect(await status(admin, "/api/auth/admin/ban-user", { userId: first.id })).toBe(400);
  expect(await status(admin, "/api/auth/admin/remove-user", { userId: first.id })).toBe(400);

  for (const [endpoint, more] of [["set-role", { role: "user" }], ["ban-user"], ["remove-user"]]) {
    const pair = await Promise.all([newPerson("admin"), newPerson("admin")]);
    await admin.post("/api/auth/admin/set-role", { userId: first.id, role: "user" });
    const statuses = await Promise.all(
      pair.map(({ client }, at) => status(client, `/api/auth/admin/${endpoint}`, { userId: pair[1 - at].id, ...more })),
    );
    const left = await db().user.findMany({ where: { role: "admin", banned: false }, include: { accounts: true } });
    expect(left, `${endpoint} answered ${statuses}`).toMatchObject([{ accounts: [{ providerId: "credential" }] }]);
    await db().user.update({ where: { id: first.id }, data: { role: "admin" } });
    await db().user.delete({ where: { id: left[0].id } });
  }
});

test.each(["ban-user", "remove-user"])(
  "%s ends the person's sign-in, stream and provider request",
  async (endpoint) => {
    const { client, id: userId, email, password } = await newPerson();
    const { id } = await client.ask("Hello");
    const exchange = (await provider.next()).text("So far");
    for await (const event of client.events(id)) {
      if (event.type === "text.delta") await admin.post(`/api/auth/admin/${endpoint}`, { userId });
    }
    await exchange.closed;
    expect(await status(client, "/api/conversations")).toBe(401);
    await expect(signIn(url, { email, password })).rejects.toThrow(/40[13]/);
    const kept = endpoint === "ban-user";
    expect(await db().attempt.findMany({ where: { userId } })).toMatchObject(
      kept ? [{ status: "cancelled", text: "So far" }] : [],
    );
    expect(await recorded(email)).toMatchObject([
      { actor: ADMIN.email, action: "user.created" },
      { actor: email, action: "sign-in.succeeded", detail: "password, from 127.0.0.1" },
      { actor: ADMIN.email, action: kept ? "user.disabled" : "user.deleted", target: email },
      ...(kept ? [{ action: "sign-in.refused" }] : []),
    ]);
  },
);

test("a restricted model is not listed, not the default, and not reached by send, retry or another name", async () => {
  const [{ client, id: userId }, named] = await Promise.all([newPerson(), newPerson()]);
  provider.onRequest((exchange) => exchange.text("Hello").finish());
  const answered = async (asker, model?) => asker.ended((await asker.ask("Hello", model)).id);
  const earlier = await answered(client);
  expect(earlier.model).toBe("mock/large");

  await restrict("model:mock/large", { emails: [named.email], groups: ["research"] });
  expect(await client.get("/api/models")).toMatchObject({ models: [{ id: "mock/small" }], defaultModel: "mock/small" });
  expect((await answered(client)).model).toBe("mock/small");
  const asked = provider.requests.length;
  for (const model of ["mock/large", "mock/large:latest"])
    await expect(answered(client, model)).rejects.toThrow("model_denied");
  for (const kind of ["retry", "continue"])
    expect(await status(client, `/api/attempts/${earlier.id}/${kind}`, {})).toBe(403);
  expect(provider.requests).toHaveLength(asked);

  await db().user.update({ where: { id: userId }, data: { groups: ["research"] } });
  for (const asker of [client, named.client, admin]) expect((await answered(asker)).model).toBe("mock/large");
  await restrict("provider:mock", {});
  expect((await client.get("/api/models")).models).toEqual([]);
  await expect(answered(client)).rejects.toThrow("model_denied");
  for (const resource of ["provider:mock", "model:mock/large"]) await restrict(resource, null);
  provider.onRequest();

  await expect(restrict("model:mock/lrage", {})).rejects.toThrow("404");
  await expect(restrict("model:mock/large", { emails: ["typo@example.com"] })).rejects.toThrow("typo@example.com");
});

test("a restricted tool server is not offered, and a call that was waiting for approval does not run", async () => {
  const { client, email } = await newPerson();
  const { id } = await client.ask("Charge");
  (await provider.next()).call("charge", { customer: "Acme" }).finish();
  await expect.poll(() => client.get(`/api/attempts/${id}`)).toMatchObject({ status: "awaiting_approval" });
  const [call] = (await client.get(`/api/attempts/${id}`)).toolCalls;

  await restrict("tools:billing", {});
  await client.post(`/api/tool-calls/${call.id}/approve`);
  const exchange = await provider.next();
  exchange.text("It is not available.").finish();
  expect(exchange.body.tools ?? []).toEqual([]);
  expect((await client.ended(id)).toolCalls).toMatchObject([{ state: "invalid" }]);
  expect(billing.runsFor("Acme")).toEqual([]);
  expect((await recorded(email)).at(-1)).toMatchObject({ action: "tool.approved", target: call.id, detail: "charge" });
  expect((await admin.get("/api/admin/access")).resources).toMatchObject([
    { resource: "provider:mock", health: { ok: true }, only: null },
    { resource: "model:mock/large" },
    { resource: "model:mock/small" },
    { resource: "tools:billing", health: { ok: true }, only: { emails: [], groups: [] } },
  ]);
});

test("people are paged without a gap or a repeat, and a search is taken literally", async () => {
  const data = Array.from({ length: 120 }, (_, n) => ({
    id: `p${n}`,
    name: `Émile ${n}%`,
    email: `p${n}@example.org`,
  }));
  await db().user.createMany({ data });
  const emails = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await admin.get(`/api/admin/people?${new URLSearchParams({ q: "éMILE", cursor })}`);
    emails.push(...page.people.map(({ email }) => email));
    cursor = page.nextCursor;
  }
  expect(emails.sort()).toEqual(data.map(({ email }) => email).sort());
  expect(await admin.get(`/api/admin/people?${new URLSearchParams({ q: "e 1%" })}`)).toMatchObject({ total: 1 });
});

test("retention is off by default; on, two replicas delete each idle conversation once, and no live one", async () => {
  const { client, id: userId } = await newPerson();
  const { id: live } = await client.ask("Hello");
  const exchange = await provider.next();
  const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);
  await db().conversation.createMany({ data: Array.from({ length: 230 }, () => ({ userId })) });
  await db().conversation.updateMany({ where: { userId }, data: { updatedAt: daysAgo(31) } });
  await db().conversation.create({ data: { userId, updatedAt: daysAgo(29) } });
  const left = () => db().conversation.count({ where: { userId } });
  await sweep();
  expect(await left()).toBe(232);

  config().settings.HOLDFAST_RETENTION_DAYS = 30;
  await Promise.all([sweep(), sweep()]);
  expect(await left()).toBe(2);
  const counts = (await recorded("conversations.expired")).map(({ detail }) => Number.parseInt(detail, 10));
  expect(counts.reduce((sum, count) => sum + count)).toBe(230);
  exchange.text("Hello").finish();
  expect((await client.ended(live)).status).toBe("completed");
  await sweep();
  expect(await left()).toBe(1);
});
