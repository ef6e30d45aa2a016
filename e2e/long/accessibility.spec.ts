import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { packageRoot } from "@/lib/cli/paths";
import { scenarios } from "@/lib/demo/scenarios";
import { ChatPage } from "../support/chat-page";
import { expect, test, visitWhole } from "../support/fixtures";

/** Read from the folders, so that a new page is checked without being named here. */
const pages = readdirSync(join(packageRoot, "app"), { recursive: true, encoding: "utf8" })
  .filter((file) => /(^|\/)page\.tsx$/.test(file))
  .map((file) => `/${dirname(file)}`.replace(/\/\([^/]*\)/g, "") || "/");
const signedOut = ["/sign-in", "/setup", "/join"];

test.use({ contextOptions: { reducedMotion: "reduce" } });

/** A theme changes only colours, so the second is checked by the rules about colour. */
async function check(page: Page, name: string): Promise<void> {
  await expect(page.locator(".animate-pulse:visible")).toHaveCount(0);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    const { violations } = await (colorScheme === "light"
      ? axe
      : axe.withTags("cat.color").disableRules("color-contrast-enhanced")
    ).analyze();
    const serious = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
    expect.soft(serious, `${name}, ${colorScheme}`).toEqual([]);
  }
}

test("axe finds nothing serious in a conversation, its overlays or its shared page", async ({ page, client }) => {
  const { id } = await client.post("/api/conversations", { title: "Checked" });
  for (const scenario of ["output-limit", "invoice-unheard"]) {
    const text = scenarios.find((one) => one.id === scenario)?.prompt;
    const broken = await client.ended((await client.post(`/api/conversations/${id}/turns`, { text })).id);
    await client.ended((await client.post(`/api/attempts/${broken.id}/retry`)).id);
  }
  const { share } = await client.post(`/api/conversations/${id}/share`);
  const chat = await new ChatPage(page).open(`/c/${id}`);
  await chat.button("Conversation options").click();
  await check(page, "a conversation");
  await page.getByRole("menuitem", { name: "Share" }).click();
  await expect(chat.button("Copy link")).toBeVisible();
  await check(page, "sharing");
  await page.keyboard.press("Escape");
  await chat.button("Search").click();
  await page.getByRole("combobox").fill("s");
  await expect(page.locator("mark").first()).toBeVisible();
  await check(page, "the palette");

  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(`/shared/${share.id}`);
  await expect(chat.attempts).toHaveCount(4);
  await check(page, "a shared conversation on a phone");
  expect(pages.filter((path) => path.includes("[")).sort()).toEqual(["/c/[id]", "/shared/[id]"]);
});

test("axe finds nothing serious on any other page", async ({ page, context }) => {
  test.slow();
  const visit = async (path: string): Promise<void> => {
    await visitWhole(page, path);
    await check(page, path);
  };
  for (const path of pages) if (!path.includes("[") && !signedOut.includes(path)) await visit(path);
  // An open page would notice the sign-out, and leave for the sign-in page by itself.
  await page.goto("about:blank");
  await context.clearCookies();
  for (const path of [...signedOut, "/no-such-page"]) await visit(path);
});

test("with reduced motion, nothing moves while an answer is live", async ({ page }) => {
  const chat = await new ChatPage(page).open();
  await chat.send(scenarios.find(({ needsStop }) => needsStop)?.prompt ?? "");
  await chat.shows("streaming");
  const animations = () => page.evaluate(() => document.getAnimations().length);
  expect(await animations()).toBe(0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await expect.poll(animations).toBeGreaterThan(0);
  await chat.button("Stop").click();
  await chat.shows("cancelled");
});
