import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { packageRoot } from "@/lib/cli/paths";
import { ADMIN, signIn } from "@/lib/testing/client";
import { createDatabase, query } from "@/lib/testing/database";
import { signOnSettings, startIdentityProvider } from "@/lib/testing/identity-provider";
import { freePort } from "@/lib/testing/ports";
import { startApp } from "../support/app";
import { ChatPage } from "../support/chat-page";
import { expect } from "../support/fixtures";
import { test } from "../support/mock-fixtures";

test("an admin invites, groups and budgets people, and another replica follows at once", async ({
  app,
  page,
  browser,
  provider,
}) => {
  const button = (name) => page.getByRole("button", { name, exact: true });
  const replica = await app.replica();
  await page.goto("/admin/people");
  await button("Invite").click();
  await page.getByLabel("Emails").fill("Pilot <pilot@example.com>; tug@example.com\nnobody");
  await button("Create links").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveText("“nobody” is not an email address.");
  const link = new URL((await page.getByRole("dialog").locator("code").allTextContents())[0]);

  const phone = await (
    await browser.newContext({ baseURL: replica.url, viewport: { width: 390, height: 800 } })
  ).newPage();
  await phone.goto(link.pathname + link.search);
  await phone.getByLabel("Name").fill("Pilot");
  await phone.getByLabel("Password").fill(ADMIN.password);
  await phone.getByRole("button", { name: "Create account" }).click();
  await phone.waitForURL("/");
  await page.reload();
  await expect(page.getByRole("table", { name: "People" }).getByRole("row", { name: /pilot@/ })).toContainText(
    ADMIN.email,
  );

  await page.goto("/admin/groups");
  await button("New group").click();
  await page.getByLabel("Name").fill("Pilots");
  await page.getByLabel("Members").fill("pilot@example.com");
  await button("Save").click();
  await expect(button("1 person")).toBeVisible();
  await page.goto("/admin/budgets");
  await button("New budget").click();
  await expect(page.getByRole("option", { name: "Each member of a group" })).toBeEnabled();
  await page.getByLabel("For").selectOption("group");
  await page.getByLabel("Limit").fill("1000");
  await button("Save").click();
  await expect(page.getByRole("row", { name: /member of Pilots/ })).toContainText("1,000 tokens a month");

  const chat = await new ChatPage(phone).open();
  await chat.send("Hello");
  (await provider.next()).text("Hi").finish("completed", 2000);
  await expect(phone.getByText("Nothing left of your monthly budget of 1,000 tokens.")).toBeVisible();
  await page.reload();
  await button("Raise the budget of pilot@example.com").click();
  await page.getByLabel("Tokens a month").fill("9000");
  await button("Save").click();
  await expect(page.getByText("Nobody is.")).toBeVisible();
  await chat.send("Again");
  const cut = (await provider.next()).text("Half");
  await expect(chat.answer()).toHaveText("Half");

  await page.goto("/admin/people");
  await button("Manage pilot@example.com").click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  const reading = phone.url();
  await page.getByRole("dialog").getByRole("button", { name: "Sign out" }).click();
  await expect(phone.getByText("Your sign-in has ended.")).toBeVisible();
  cut.text(" and whole").finish();
  await phone.getByLabel("Email").fill("pilot@example.com");
  await phone.getByLabel("Password").fill(ADMIN.password);
  await phone.getByRole("button", { name: "Sign in" }).click();
  await expect(chat.answer()).toHaveText("Half and whole");
  expect(phone.url()).toBe(reading);
  await phone.goto(link.pathname + link.search);
  await expect(phone.getByRole("link", { name: "Sign in" })).toBeVisible();
  await phone.context().close();
  await replica.stop();

  const holdfast = (DATABASE_URL, ...args) =>
    execFileSync("node", [join(packageRoot, "lib/cli/holdfast.mjs"), ...args], {
      cwd: app.folder,
      env: { ...process.env, DATABASE_URL },
    });
  const restored = await createDatabase();
  holdfast(app.databaseUrl, "backup", "team.zip");
  holdfast(restored, "restore", "team.zip");
  const sql = `SELECT (SELECT count(*)::int FROM "Budget") AS budgets, groups_of(id) AS groups FROM "User" WHERE name = 'Pilot'`;
  expect(await query(restored, sql)).toEqual([{ budgets: 2, groups: ["Pilots"] }]);
});

test("on a phone the admin's tables fit, and a failed search shows no rows", async ({ page, client }) => {
  await client.post("/api/account/keys", { name: "The nightly report of the harbour office" });
  await client.post("/api/admin/invitations", { email: "a.rather.long.address@harbour-office.example.com" });
  await page.setViewportSize({ width: 390, height: 800 });
  for (const path of ["/settings/account", "/admin/people", "/admin/audit"]) {
    await page.goto(path);
    await expect(page.locator("tbody tr").first()).toBeVisible();
    const widest = await page
      .locator("td")
      .evaluateAll((cells) => Math.max(...cells.map((cell) => cell.getBoundingClientRect().right)));
    expect(widest, path).toBeLessThan(390);
  }
  await page.route("**/api/admin/audit?*", (route) => route.abort());
  await page.getByRole("searchbox").fill("key");
  await expect(page.getByRole("button", { name: "Try again" })).toBeVisible();
  await expect(page.getByRole("row")).toHaveCount(0);
});

test("a signed-out colleague signs on, lands on the shared link, and is told what linking deleted", async ({
  browser,
}) => {
  const port = await freePort();
  const app = await startApp({ env: { ...signOnSettings(port), HOLDFAST_OIDC_DOMAINS: "example.com" } });
  const identity = await startIdentityProvider(port, app.url);
  identity.people.set("pilot", { email: "pilot@example.com", email_verified: true });
  await app.newUser("pilot@example.com");
  const admin = await signIn(app.url, ADMIN);
  const { id } = await admin.post("/api/conversations", { title: "Tides" });
  await admin.ended((await admin.post(`/api/conversations/${id}/turns`, { text: "Hello" })).id);
  const { share } = await admin.post(`/api/conversations/${id}/share`);

  const page = await (await browser.newContext({ baseURL: app.url })).newPage();
  await page.goto(`/shared/${share.id}`);
  await page.getByRole("link", { name: "Continue with single sign-on" }).click();
  await page.getByLabel("Login").fill("pilot");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Tides" })).toBeVisible();
  await expect(page.getByText("this deleted its password")).toBeVisible();
  await page.context().close();
  identity.close();
  await app.stop();
});
