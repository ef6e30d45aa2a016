import { expect, test } from "@playwright/test";
import { Client } from "@/lib/testing/client";
import { signOnSettings, startIdentityProvider } from "@/lib/testing/identity-provider";
import { freePort } from "@/lib/testing/ports";
import { startApp } from "../support/app";
import { ChatPage } from "../support/chat-page";
import { killLaunched } from "../support/launch";

test.afterAll(() => killLaunched());

test("an admin signs on through OIDC, and invites, restricts and disables a person, who makes a key", async ({
  page,
  browser,
}) => {
  const port = await freePort();
  const rules = { HOLDFAST_OIDC_DOMAINS: "example.com", HOLDFAST_OIDC_ADMIN_GROUP: "operators" };
  const nobody = { HOLDFAST_ADMIN_EMAIL: undefined, HOLDFAST_ADMIN_PASSWORD: undefined };
  const app = await startApp({ env: { ...signOnSettings(port), ...rules, ...nobody } });
  const admin = new ChatPage(page);
  const signOn = page.getByRole("link", { name: "Continue with single sign-on" });
  const alert = page.getByRole("main").getByRole("alert");
  const dialog = page.getByRole("dialog");

  // The app has started while its provider is down.
  await page.goto(app.url);
  await signOn.click();
  await expect(alert).toContainText("could not be reached");
  const provider = await startIdentityProvider(port, app.url);
  provider.people.set("outsider", { email: "outsider@example.org", email_verified: true });
  provider.people.set("operator", { email: "operator@example.com", email_verified: true, groups: ["operators"] });
  const signOnAs = async (login: string): Promise<void> => {
    await page.context().clearCookies();
    await signOn.click();
    await page.getByLabel("Login").fill(login);
    await page.keyboard.press("Enter");
  };
  await signOnAs("outsider");
  await expect(alert).toContainText("not in a domain or group");
  await signOnAs("operator");
  await expect(admin.composer).toBeVisible();
  provider.close();

  await page.goto(`${app.url}/admin/people`);
  await expect(page.getByRole("table", { name: "People" })).toContainText("operator@example.com");
  await admin.button("Invite").click();
  await dialog.getByLabel("Email").fill("guest@example.org");
  await admin.button("Create links").click();
  const link = await dialog.getByRole("code").innerText();
  await admin.button("Copy the link of guest@example.org", dialog).click();
  await admin.button("Done").click();
  const search = page.getByRole("searchbox", { name: "Find by name or email" });
  await search.press("ControlOrMeta+v");
  await expect(search).toHaveValue(link);

  const guest = new ChatPage(await browser.newPage());
  await guest.page.goto(link);
  await guest.page.getByLabel("Name").fill("Guest");
  await guest.page.getByLabel("Password").fill("correct horse battery");
  await guest.button("Create account").click();
  await expect(guest.composer).toBeVisible();
  expect((await guest.page.goto(`${app.url}/admin/people`))?.status()).toBe(404);
  await guest.page.goto(`${app.url}/settings/account`);
  await guest.button("Change password").click();
  await guest.page.getByLabel("Current password").fill("correct horse battery");
  await guest.page.getByLabel("New password").fill("another horse battery");
  await guest.button("Save").click();
  await expect(guest.page.getByText("Password changed")).toBeVisible();
  await guest.button("New key").click();
  await guest.page.getByRole("dialog").getByLabel("Name").fill("Script");
  await guest.button("Create key").click();
  const headers = { authorization: `Bearer ${await guest.page.getByRole("dialog").getByRole("code").innerText()}` };
  const models = (): Promise<Response> => new Client(app.url).fetch("/api/models", { headers });
  expect((await (await models()).json()).models).toHaveLength(1);

  await page.getByRole("link", { name: "Models and tools" }).click();
  await admin.button("demo/assistant: Everybody").click();
  await dialog.getByLabel("Who may use it").selectOption("some");
  await dialog.getByLabel("Groups").fill("research");
  await admin.button("Save").click();
  await expect(admin.button("demo/assistant: Admins, 1 group")).toBeVisible();
  expect((await (await models()).json()).models).toEqual([]);

  await page.getByRole("link", { name: "People" }).click();
  await search.fill("GUEST");
  await admin.button("Manage guest@example.org").click();
  await page.getByRole("menuitem", { name: "Disable" }).click();
  await admin.button("Disable", dialog).click();
  await expect(page.getByRole("table", { name: "People" })).toContainText("Disabled");
  expect((await models()).status).toBe(401);
  await guest.page.reload();
  await expect(guest.page).toHaveURL(/sign-in/);
  await guest.page.close();

  await page.getByRole("link", { name: "Audit" }).click();
  const actions = page.getByRole("table", { name: "Audit entries" }).getByRole("code");
  await expect(actions).toContainText(["user.disabled", "access.changed", "key.created", "sign-in.refused"]);
  expect([...admin.problems, ...guest.problems]).toEqual([]);
});
