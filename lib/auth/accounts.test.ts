import { betterAuth } from "better-auth/minimal";
import { expect, onTestFinished, test, vi } from "vitest";
import { resetUser } from "@/lib/cli/user";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { ADMIN, Client, signIn } from "@/lib/testing/client";
import { openTransaction, waitingForLocks } from "@/lib/testing/locks";
import { serveRoutes } from "@/lib/testing/routes";
import { sharedOptions } from "./better-auth";
import { clientAddress } from "./origin";

const { url, databaseUrl, admin, stranger, newPerson } = await serveRoutes({ realHashing: true });

const status = async (client, path, json?, headers?) => (await client.fetch(path, { json, headers })).status;
const tryPassword = (email, password, address = "127.0.0.1") =>
  stranger.fetch("/api/auth/sign-in/email", { json: { email, password }, headers: { "x-holdfast-peer": address } });
const bearing = (key) => ({ authorization: `Bearer ${key}` });

function setting(values) {
  const before = Object.fromEntries(Object.keys(values).map((name) => [name, config().settings[name]]));
  Object.assign(config().settings, values);
  onTestFinished(() => void Object.assign(config().settings, before));
}

test("simultaneous guesses stop at ten, and keep out neither a colleague nor the owner at another address", async () => {
  const [victim, colleague] = [await newPerson(), await newPerson()];
  const guesses = await Promise.all(
    Array.from({ length: 30 }, () => tryPassword(victim.email, "a guess", "192.0.2.1")),
  );
  expect(guesses.filter((guess) => guess.status === 401)).toHaveLength(10);
  expect(guesses.filter((guess) => guess.status === 429)).toHaveLength(20);

  const right = await tryPassword(` ${victim.email.toUpperCase()}`, victim.password, "192.0.2.1");
  expect(right.status).toBe(429);
  expect(Number(right.headers.get("retry-after"))).toBeGreaterThan(200);
  expect((await tryPassword(colleague.email, colleague.password, "192.0.2.1")).status).toBe(200);
  expect((await tryPassword(victim.email, victim.password, "192.0.2.2")).status).toBe(200);

  await db().passwordTries.updateMany({ where: { count: { gt: 0 } }, data: { resetsAt: new Date(0) } });
  expect((await tryPassword(victim.email, victim.password, "192.0.2.1")).status).toBe(200);
});

test("right passwords are never counted, however many come at once", async () => {
  await db().passwordTries.deleteMany();
  const tries = await Promise.all(Array.from({ length: 12 }, () => tryPassword(ADMIN.email, ADMIN.password)));
  expect(tries.map((done) => done.status)).toEqual(Array(12).fill(200));
  expect(await db().passwordTries.count({ where: { count: { gt: 0 } } })).toBe(0);
});

test("past the limits of an account and of an address, people still sign in where they have before", async () => {
  const [person, other] = [await newPerson(), await newPerson()];
  await db().passwordTries.deleteMany({ where: { resetsAt: { lt: new Date(Date.now() + 86_400_000) } } });
  await tryPassword(other.email, other.password, "192.0.2.3");
  await tryPassword(person.email, "a guess", "192.0.2.3");
  await db().passwordTries.updateMany({ where: { count: 1 }, data: { count: 1000 } });
  onTestFinished(async () => void (await db().passwordTries.deleteMany()));

  expect((await tryPassword(person.email, person.password, "192.0.2.4")).status).toBe(429);
  expect((await tryPassword("nobody@example.com", "a guess", "192.0.2.3")).status).toBe(429);
  expect((await tryPassword(person.email, person.password)).status).toBe(200);
  expect((await tryPassword(other.email, other.password, "192.0.2.3")).status).toBe(200);
});

test.each([
  [undefined, "192.0.2.1", "198.51.100.7", "192.0.2.1"],
  [["10.0.0.0/8"], "192.0.2.1", "198.51.100.7", "192.0.2.1"],
  [["10.0.0.0/8"], "::ffff:10.0.0.1", "203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7"],
  [["::1"], "::1", "2001:db8::5", "2001:0db8:0000:0000:0000:0000:0000:0000"],
])("with the proxies %j, the peer %s forwarding for %s counts as %s", (proxies, peer, forwarded, address) => {
  setting({ HOLDFAST_TRUSTED_PROXIES: proxies });
  expect(clientAddress(new Headers({ "x-holdfast-peer": peer, "x-forwarded-for": forwarded }))).toBe(address);
});

test("a changed password ends the other sign-ins, and needs the old one", async () => {
  const { client, ...account } = await newPerson();
  const elsewhere = await signIn(url, account);
  const change = { newPassword: "another horse battery", revokeOtherSessions: true };
  expect(await status(client, "/api/auth/change-password", { ...change, currentPassword: "a guess" })).toBe(400);
  await client.post("/api/auth/change-password", { ...change, currentPassword: account.password });
  expect(await status(elsewhere, "/api/account")).toBe(401);
  expect((await tryPassword(account.email, account.password)).status).toBe(401);
  expect((await tryPassword(account.email, change.newPassword)).status).toBe(200);
});

test("a sign-in ends at its expiry or at sign-out, though its cookie was in use", async () => {
  const { client, id } = await newPerson();
  await client.get("/api/account");
  await db().session.updateMany({ where: { userId: id }, data: { expiresAt: new Date(Date.now() - 1000) } });
  expect(await status(client, "/api/account")).toBe(401);

  const again = await signIn(url, ADMIN);
  await again.get("/api/account");
  await again.post("/api/auth/sign-out");
  expect(await status(again, "/api/account")).toBe(401);
});

test.each(["https", "http"])("under an %s APP_URL the cookie is Secure, or not, to match", async (scheme) => {
  setting({ APP_URL: `${scheme}://chat.example.com` });
  const { attributes } = (await betterAuth(sharedOptions()).$context).authCookies.sessionToken;
  expect(attributes).toMatchObject({ secure: scheme === "https", httpOnly: true, sameSite: "lax" });
});

test("with passwords off, none signs in and nobody is invited", async () => {
  setting({ HOLDFAST_PASSWORD_SIGN_IN: "off" });
  expect((await tryPassword(ADMIN.email, ADMIN.password)).status).toBe(403);
  expect(await status(admin, "/api/admin/invitations", { email: "new@example.com" })).toBe(403);
});

test("an invitation makes one account, once, and never opens an existing one", async () => {
  const invite = async (email) => {
    const { id, link } = await admin.post("/api/admin/invitations", { email, role: "admin" });
    return { id, json: { token: new URL(link).searchParams.get("token"), name: "New", password: ADMIN.password } };
  };
  const join = ({ json }) => status(stranger, "/api/account/join", json);
  const [replaced, current] = [await invite("invited@example.com"), await invite("Invited@Example.com ")];
  expect(await join(replaced)).toBe(404);
  expect((await Promise.all([join(current), join(current)])).sort()).toEqual([200, 404]);
  const invited = await signIn(url, { ...ADMIN, email: "invited@example.com" });
  expect(await invited.get("/api/account")).toMatchObject({ name: "New", role: "admin" });
  expect(await status(admin, "/api/admin/invitations", { email: "invited@example.com" })).toBe(409);

  const [revoked, expired, late] = await Promise.all(["a", "b", "c"].map((name) => invite(`${name}@example.com`)));
  await admin.post(`/api/admin/invitations/${revoked.id}/revoke`);
  await db().invitation.update({ where: { id: expired.id }, data: { expiresAt: new Date(0) } });
  await admin.post("/api/auth/admin/create-user", { email: "c@example.com", name: "Test user" });
  expect([await join(revoked), await join(expired), await join(late)]).toEqual([404, 404, 409]);
});

test.each([
  ["ban-user", {}, "unban-user", {}],
  ["set-role", { role: "user" }, "set-role", { role: "admin" }],
  ["remove-user", {}],
])("%s ends that admin's open invitations for good, and nobody else's", async (change, body, undo?, undoBody?) => {
  const { client, id: userId } = await newPerson("admin");
  const invite = async (by, email = `${crypto.randomUUID()}@example.com`) => {
    const { link } = await by.post("/api/admin/invitations", { email, role: "admin" });
    return { email, json: { token: new URL(link).searchParams.get("token"), name: "New", password: ADMIN.password } };
  };
  const theirs = await invite(client);
  const takenOver = await invite(admin, (await invite(client)).email);
  await admin.post(`/api/auth/admin/${change}`, { userId, ...body });
  if (undo) await admin.post(`/api/auth/admin/${undo}`, { userId, ...undoBody });

  expect(await status(stranger, "/api/account/join", theirs.json)).toBe(404);
  expect(JSON.stringify(await admin.get("/api/admin/invitations"))).not.toContain(theirs.email);
  expect(await status(stranger, "/api/account/join", takenOver.json)).toBe(200);
});

test("an invitation that is made while its admin is being disabled is refused", async () => {
  const { client, id } = await newPerson("admin");
  const disabling = await openTransaction(databaseUrl, `UPDATE "User" SET banned = true WHERE id = '${id}'`);
  const inviting = status(client, "/api/admin/invitations", { email: "raced@example.com" });
  await expect.poll(() => waitingForLocks(databaseUrl)).toBe(1);
  await disabling.commit();
  expect(await inviting).toBe(403);
  expect(await db().invitation.count({ where: { email: "raced@example.com" } })).toBe(0);
});

test("an API key is stored hashed, and dies with its revocation, its expiry and its owner's disabling", async () => {
  const { client, id: userId, email } = await newPerson();
  const [revoked, expired, kept] = await Promise.all(
    [1, 2, 3].map(() => client.post("/api/account/keys", { name: "k" })),
  );
  const works = async ({ key }) => (await status(stranger, "/api/conversations", {}, bearing(key))) === 201;
  expect([await works(revoked), await works(expired), await works(kept)]).toEqual([true, true, true]);
  expect(await (await stranger.fetch("/api/account", { headers: bearing(kept.key) })).json()).toMatchObject({ email });
  expect(JSON.stringify(await db().apiKey.findMany())).not.toContain(kept.key.slice(8));
  expect((await client.get("/api/account/keys")).keys[0].lastUsedAt).toEqual(expect.any(String));

  await client.post(`/api/account/keys/${revoked.id}/revoke`);
  await db().apiKey.update({ where: { id: expired.id }, data: { expiresAt: new Date(Date.now() - 1000) } });
  expect([await works(revoked), await works(expired), await works(kept)]).toEqual([false, false, true]);
  await admin.post("/api/auth/admin/ban-user", { userId });
  expect(await works(kept)).toBe(false);
});

test("`holdfast user` lets a disabled, locked-out person back in, and only --admin creates an account", async () => {
  const printed = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  const { id, email, password: old } = await newPerson();
  await admin.post("/api/auth/admin/ban-user", { userId: id });
  await db().passwordTries.updateMany({ data: { count: 1000 } });

  for (const typed of [email.toUpperCase(), "operator@example.com"]) {
    await resetUser(typed, { admin: true });
    const password = printed.mock.lastCall?.[0].trim().split(/\s/).at(-1);
    const response = await tryPassword(typed, password);
    const client = new Client(url, response.headers.getSetCookie()[0]?.split(";")[0]);
    expect(await client.get("/api/account")).toMatchObject({ role: "admin" });
  }
  expect((await tryPassword(email, old)).status).toBe(401);
  await expect(resetUser("typo@example.com", {})).rejects.toThrow("There is no account for typo@example.com");
});
