import { ChatPage } from "../support/chat-page";
import { expect, shareSession, visitWhole } from "../support/fixtures";
import { test } from "../support/mock-fixtures";

async function reply(chat, provider, text = "Fine") {
  const exchange = await provider.next();
  exchange.text(text).finish();
  await expect(chat.answer()).toHaveText(text);
  await expect(chat.last).toHaveAttribute("data-status", "completed");
  return exchange.body;
}

test("the preset in the composer survives a reload, and is the one that Retry and an edit use", async ({
  chat,
  page,
  client,
  provider,
}) => {
  const { id } = await client.post("/api/presets", { name: "Pilot", prompt: "Speak as a pilot." });
  await chat.send("Hello");
  await reply(chat, provider);
  await chat.open(page.url());
  await chat.pickPreset("Pilot");
  await page.reload();
  await expect(page.getByTestId("preset")).toHaveText("Pilot");
  await chat.button("Retry").click();
  expect((await reply(chat, provider, "Aye")).instructions).toContain("pilot");

  await chat.button("Go on without a preset").click();
  await chat.button("Edit").click();
  await chat.button("Send edit").click();
  expect((await reply(chat, provider, "Yes")).instructions).not.toContain("pilot");
  await expect(chat.composer).toBeFocused();

  await chat.pickPreset("Pilot");
  await chat.send("Again");
  await reply(chat, provider, "Aye aye");
  await client.fetch(`/api/presets/${id}`, { method: "DELETE" });
  await page.reload();
  await expect(page.getByText("preset was deleted, or is no longer shared")).toBeVisible();
});

test("an unsent edit is there after leaving and after a reload", async ({ chat, page, provider }) => {
  await chat.send("Hello");
  await reply(chat, provider);
  await chat.button("Edit").click();
  await page.getByRole("textbox", { name: "Edited text" }).fill("Hello, harbour");
  await page.getByRole("link", { name: "New conversation" }).first().click();
  await expect(chat.attempts).toHaveCount(0);
  await page.goBack();
  await page.reload();
  await expect(page.getByRole("textbox", { name: "Edited text" })).toHaveValue("Hello, harbour");
});

test("a refused first message leaves no conversation, and can be sent again", async ({ chat, page, app, provider }) => {
  // Earlier tests on this app leave empty conversations on purpose.
  await app.query(`DELETE FROM "Conversation" WHERE "headAttemptId" IS NULL`);
  const empty = () => app.query(`SELECT id FROM "Conversation" WHERE "headAttemptId" IS NULL`);
  await chat.openSchema();
  await page.getByRole("textbox", { name: "JSON Schema" }).fill('{"type": "thing"}');
  await chat.composer.fill("Hello");
  await chat.button("Send").click();
  await expect(page.getByRole("main").getByRole("alert")).toBeVisible();
  expect(await empty()).toEqual([]);
  await page.getByRole("textbox", { name: "JSON Schema" }).fill("");
  await chat.button("Send").click();
  await reply(chat, provider);
});

test("an error about the connection goes when the server is back", async ({ chat, page, context }) => {
  await context.setOffline(true);
  await chat.composer.fill("Hello");
  await chat.button("Send").click();
  const alert = page.getByRole("main").getByRole("alert");
  await expect(alert).toContainText("could not be reached");
  await context.setOffline(false);
  await expect(alert).toHaveText("The connection is back. Try that again.");
  await expect(chat.composer).toHaveValue("Hello");
});

test("the focus stays in the sidebar after Pin, Archive and Delete", async ({ chat, page, client }) => {
  for (const title of ["Pinned one", "Archived one", "Deleted one"]) await client.post("/api/conversations", { title });
  const choose = async (title, item) => {
    await chat.button(`Options for ${title}`).press("Enter");
    await page.getByRole("menuitem", { name: item, exact: true }).press("Enter");
  };
  const inSidebar = page.getByRole("navigation", { name: "Conversations" }).locator(":focus");
  await choose("Pinned one", "Pin");
  await expect(chat.button("Options for Pinned one", page.getByRole("list", { name: "Pinned" }))).toBeFocused();
  await choose("Archived one", "Archive");
  await expect(page.getByRole("link", { name: "Archived one" })).toHaveCount(0);
  await expect(inSidebar).toHaveCount(1);
  await choose("Deleted one", "Delete");
  await chat.button("Delete").press("Enter");
  await expect(page.getByRole("link", { name: "Deleted one" })).toHaveCount(0);
  await expect(inSidebar).toHaveCount(1);
});

test("a colleague opens a long shared chat at its start, and sees no link to the lab", async ({
  app,
  client,
  provider,
  browser,
  chat,
}) => {
  const { id } = await client.post("/api/conversations", { title: "Log" });
  provider.onRequest((exchange) => exchange.text("Noted").finish());
  for (let day = 1; day <= 35; day++)
    await client.ended((await client.post(`/api/conversations/${id}/turns`, { text: `Day ${day}.` })).id);
  provider.onRequest();
  const { share } = await client.post(`/api/conversations/${id}/share`);
  const context = await browser.newContext({ baseURL: app.url });
  await shareSession(context, await app.newUser());
  const page = await context.newPage();
  await page.goto(`/shared/${share.id}`);
  await expect(page.getByText("Day 1.")).toBeInViewport();
  await expect(page.getByRole("link", { name: "Failure Lab" })).toHaveCount(0);
  await expect(chat.page.getByRole("link", { name: "Failure Lab" })).toBeVisible();
  await context.close();
});

test("on a phone, every control of a chat is 44 px, and the app can be installed", async ({
  app,
  client,
  provider,
  browser,
}) => {
  const context = await browser.newContext({
    baseURL: app.url,
    viewport: { width: 390, height: 800 },
    isMobile: true,
    hasTouch: true,
  });
  await shareSession(context, client);
  const chat = await new ChatPage(await context.newPage()).open();
  await chat.page.getByRole("button", { name: /^Draft/ }).click();
  await expect(chat.composer).toHaveValue(/^Draft a short/);
  await chat.send("Hello");
  await reply(chat, provider);
  const small = await chat.page
    .locator("main :is(button, a):visible")
    .evaluateAll((all) =>
      all
        .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44)
        .map(({ outerHTML }) => outerHTML),
    );
  expect(small).toEqual([]);

  const href = await chat.page.locator("link[rel=manifest]").getAttribute("href");
  const { icons } = await (await fetch(app.url + href)).json();
  expect((await fetch(app.url + icons[0].src)).headers.get("content-type")).toBe("image/png");
  await context.close();
});

test("the chat's first load is under 250 KB of compressed script", async ({ page }) => {
  await visitWhole(page, "/");
  const kb = await page.evaluate(() => {
    const loaded = performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".js"));
    return loaded.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0) / 1000;
  });
  expect(kb).toBeGreaterThan(100);
  expect(kb).toBeLessThan(250);
});
