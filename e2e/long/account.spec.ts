import { expect, test } from "@playwright/test";
import { ADMIN } from "@/lib/testing/client";
import { startApp } from "../support/app";
import { findBrowser, QUIET_BROWSER } from "../support/browser";
import { ChatPage } from "../support/chat-page";
import { killLaunched } from "../support/launch";

// A name that is not localhost makes the page an insecure context, as on a LAN.
const args = [...QUIET_BROWSER, "--no-proxy-server", "--host-resolver-rules=MAP holdfast.test 127.0.0.1"];
test.use({ launchOptions: { executablePath: findBrowser(), args }, viewport: { width: 390, height: 800 } });
test.afterAll(() => killLaunched());

test("on plain HTTP at phone width, a person sets up, sends, copies, reloads, signs out and signs in", async ({
  page,
}) => {
  const app = await startApp({ env: { HOLDFAST_ADMIN_EMAIL: undefined, HOLDFAST_ADMIN_PASSWORD: undefined } });
  const [link] = await app.process.printed(/\/setup\?token=\S+/);
  const url = app.url.replace("127.0.0.1", "holdfast.test");
  const chat = new ChatPage(page);
  const submit = async (button: string, password: string): Promise<void> => {
    await page.getByLabel("Email").fill(ADMIN.email);
    await page.getByLabel("Password").fill(password);
    await chat.button(button).click();
  };

  await page.goto(url);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await expect(page.getByRole("main")).toContainText("printed in the terminal");
  await page.goto(url + link);
  await page.getByLabel("Name").fill("Admin");
  await submit("Create account", ADMIN.password);

  await expect(page.getByText("Simulated")).toBeVisible();
  await chat.send("Write a retry helper in TypeScript.");
  await chat.shows("completed");
  await page.reload();
  await chat.button("Copy code").click();
  expect(await chat.clipboard()).toMatch(/^async function withBackoff.*\n}$/s);
  expect(await page.getByTestId("transcript").evaluate((view) => view.scrollWidth - view.clientWidth)).toBe(0);

  await chat.button("Open sidebar").click();
  await page.getByRole("button", { name: ADMIN.email }).click();
  await page.getByRole("menuitemradio", { name: "Dark" }).click();
  await page.getByRole("button", { name: ADMIN.email }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page).toHaveURL(/sign-in/);
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);

  await submit("Sign in", "not the password");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("Invalid email or password");
  await submit("Sign in", ADMIN.password);
  await chat.button("Open sidebar").click();
  await page.getByRole("link", { name: "Write a retry helper" }).click();
  await chat.shows("completed");
  expect(chat.problems).toEqual([]);
});
