import { afterAll, beforeEach, expect, test } from "vitest";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { ADMIN, signIn } from "@/lib/testing/client";
import { signOnSettings, startIdentityProvider } from "@/lib/testing/identity-provider";
import { freePort } from "@/lib/testing/ports";
import { serveRoutes } from "@/lib/testing/routes";
import { currentUser } from "./session";

const { url, stranger, newPerson } = await serveRoutes();
const port = await freePort();
const provider = await startIdentityProvider(port, url);
afterAll(provider.close);
const settings = { ...config().settings, ...signOnSettings(port), HOLDFAST_OIDC_DOMAINS: ["example.com"] };
beforeEach(() => void Object.assign(config().settings, { HOLDFAST_SIGN_IN_HOURS: undefined }, settings));

const dayMs = 86_400_000;

async function signedOnWithKey(email = `${crypto.randomUUID()}@example.com`) {
  provider.people.set(email, { email, email_verified: true });
  const client = await provider.signOn(email);
  const { key } = await client.post("/api/account/keys", { name: "script" });
  const headers = { authorization: `Bearer ${key}` };
  return {
    email,
    client,
    headers,
    useKey: () => stranger.fetch("/api/account", { headers }),
    lastSignedOn: (daysAgo) =>
      db().user.update({ where: { email }, data: { signedOnAt: new Date(Date.now() - daysAgo * dayMs) } }),
  };
}

test("the list of keys says when they will be suspended, and only to those who sign on", async () => {
  const { suspension } = await (await signedOnWithKey()).client.get("/api/account/keys");
  expect(suspension).toMatchObject({ renewUrl: `${url}/api/auth/sign-in/oidc` });
  expect(Math.round((Date.parse(suspension.at) - Date.now()) / dayMs)).toBe(14);
  expect((await (await newPerson()).client.get("/api/account/keys")).suspension).toBeNull();
});

test("keys stop after 14 days without a sign-on, say how to renew, and work again after one", async () => {
  const { email, headers, useKey, lastSignedOn } = await signedOnWithKey();
  await lastSignedOn(13.9);
  expect((await useKey()).status).toBe(200);
  await lastSignedOn(14.1);
  const refused = await useKey();
  expect([refused.status, (await refused.json()).error]).toEqual([
    401,
    { code: "key_suspended", message: expect.stringContaining(`${url}/api/auth/sign-in/oidc`) },
  ]);
  expect(await currentUser(new Headers(headers))).toBeNull();
  await provider.signOn(email);
  expect((await useKey()).status).toBe(200);
});

test.each([
  [{ HOLDFAST_OIDC_KEY_DAYS: 3 }, 3],
  [{ HOLDFAST_OIDC_KEY_DAYS: 3, HOLDFAST_SIGN_IN_HOURS: 720 }, 30],
])("with %o they last %i days", async (changed, days) => {
  const { useKey, lastSignedOn } = await signedOnWithKey();
  Object.assign(config().settings, changed);
  await lastSignedOn(days - 0.1);
  expect((await useKey()).status).toBe(200);
  await lastSignedOn(days + 0.1);
  expect((await useKey()).status).toBe(401);
});

test("a password renews them only once sign-on is off, and turning it off revives none", async () => {
  const { client, useKey, lastSignedOn } = await signedOnWithKey(ADMIN.email);
  await lastSignedOn(60);
  await signIn(url, ADMIN);
  expect((await useKey()).status).toBe(401);

  config().settings.HOLDFAST_OIDC_ISSUER = undefined;
  expect((await (await useKey()).json()).error.message).toContain(`${url}/sign-in`);
  await signIn(url, ADMIN);
  expect((await useKey()).status).toBe(200);
  expect((await client.get("/api/account/keys")).suspension).toBeNull();
});
