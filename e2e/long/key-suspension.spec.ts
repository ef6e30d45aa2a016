import { expect, test } from "@playwright/test";
import { signOnSettings, startIdentityProvider } from "@/lib/testing/identity-provider";
import { freePort } from "@/lib/testing/ports";
import { startApp } from "../support/app";
import { ChatPage } from "../support/chat-page";
import { killLaunched } from "../support/launch";

test.afterAll(() => killLaunched());

test("the keys' page gives the date of their suspension, and renews them", async ({ page }) => {
  const port = await freePort();
  const app = await startApp({ env: { ...signOnSettings(port), HOLDFAST_OIDC_DOMAINS: "example.com" } });
  const provider = await startIdentityProvider(port, app.url);
  provider.people.set("member", { email: "member@example.com", email_verified: true });
  const chat = new ChatPage(page);
  const keys = page.getByRole("region", { name: "API keys" });
  await page.goto(`${app.url}/api/auth/sign-in/oidc`);
  await page.getByLabel("Login").fill("member");
  await page.keyboard.press("Enter");
  await expect(chat.composer).toBeVisible();
  await page.request.post(`${app.url}/api/account/keys`, { data: { name: "Nightly report" } });

  await app.query(`UPDATE "User" SET "signedOnAt" = '2020-03-01 12:00' WHERE "signedOnAt" IS NOT NULL`);
  await page.goto(`${app.url}/settings/account`);
  await expect(keys).toContainText(/Suspended since Mar 1[56], 2020/);
  await keys.getByRole("link", { name: "Renew now" }).click();
  await expect(chat.composer).toBeVisible();
  await page.goto(`${app.url}/settings/account`);
  await expect(keys).toContainText("Your keys will be suspended on");
  provider.close();
  expect(chat.problems).toEqual([]);
});
