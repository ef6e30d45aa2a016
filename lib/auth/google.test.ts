import { afterAll, expect, test } from "vitest";
import { config } from "@/lib/config";
import { Client, signIn } from "@/lib/testing/client";
import { signOnSettings, startIdentityProvider } from "@/lib/testing/identity-provider";
import { freePort } from "@/lib/testing/ports";
import { serveRoutes } from "@/lib/testing/routes";

const { url, newPerson } = await serveRoutes();
const port = await freePort();
Object.assign(config().settings, signOnSettings(port));
const google = await startIdentityProvider(port, url, "https://accounts.google.com");
afterAll(google.close);

async function signOn(domains, email, hd?) {
  config().settings.HOLDFAST_OIDC_DOMAINS = domains;
  const login = crypto.randomUUID();
  google.people.set(login, { email, email_verified: true, hd });
  const result = await google.signOn(login);
  return result instanceof Client ? "admitted" : result;
}

test.each([
  [["example.com"], "member@example.com", "example.com", "admitted"],
  [["example.com"], "personal@example.com", undefined, "not_work_account"],
  [["example.com"], "elsewhere@example.com", "example.org", "not_work_account"],
  [["example.com"], "guest@example.org", "example.com", "not_admitted"],
  [["example.com", "example.org"], "second@example.org", "example.com", "admitted"],
  [["gmail.com"], "test-user@gmail.com", undefined, "admitted"],
  [["example.com", "gmail.com"], "mixed@example.com", undefined, "not_work_account"],
  [["*"], "anybody@example.com", undefined, "admitted"],
])("with the domains %j, Google's %s with hd %s is %s", async (domains, email, hd, expected) => {
  expect(await signOn(domains, email, hd)).toBe(expected);
});

test("a personal Google account on a company address never takes over the account that has that address", async () => {
  const person = await newPerson();
  expect(await signOn(["*"], person.email)).toBe("account_not_linked");
  await signIn(url, { email: person.email, password: person.password });
  expect(await signOn(["*"], person.email, "example.com")).toBe("admitted");
});
