import { ChatPage } from "../support/chat-page";
import { expect, shareSession } from "../support/fixtures";
import { test } from "../support/mock-fixtures";

test.afterEach(({ provider }) => provider.onRequest());

test("a conversation gets a title, and is renamed, pinned, exported, archived and deleted", async ({
  chat,
  page,
  provider,
  app,
  client,
}) => {
  const listed = (heading: string, name: string) =>
    page.getByRole("list", { name: heading }).getByRole("link", { name, exact: true });
  const choose = async (item: string, menu = "Conversation options") => {
    await chat.button(menu).click();
    await page.getByRole("menuitem", { name: item, exact: true }).click();
  };
  const old = await client.post("/api/conversations", { title: "Long ago" });
  await app.query(`UPDATE "Conversation" SET "updatedAt" = '2020-03-15' WHERE id = $1`, [old.id]);

  // The app that the specs share makes conversations with titles off.
  const { id } = await client.post("/api/conversations");
  await app.query(`UPDATE "Conversation" SET "titlePending" = true WHERE id = $1`, [id]);
  await chat.open(`/c/${id}`);
  await chat.send("Why are there tides?");
  await expect(listed("Today", "Why are there tides?")).toBeVisible();
  await expect(listed("March 2020", "Long ago")).toBeAttached();
  (await provider.next()).text("The moon.").finish();
  await chat.shows("completed");
  (await provider.next()).text("Tides explained").finish();
  await expect(listed("Today", "Tides explained")).toBeVisible();
  await expect(page).toHaveTitle(/^Tides explained/);

  await choose("Rename", "Options for Tides explained");
  await expect(page.getByRole("textbox", { name: "Title" })).toBeFocused();
  await page.keyboard.type("<b>Tides</b>\n");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<b>Tides</b>");
  await choose("Pin");
  await expect(listed("Pinned", "<b>Tides</b>")).toBeVisible();
  const download = page.waitForEvent("download");
  await choose("Export as Markdown");
  expect((await (await (await download).createReadStream()).toArray()).join("")).toContain("The moon.");

  await choose("Archive");
  await expect(listed("Pinned", "<b>Tides</b>")).toHaveCount(0);
  await page.keyboard.press("ControlOrMeta+Shift+o");
  await chat.shows();
  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("combobox").fill("archived");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("option")).toHaveText([/<b>Tides/]);
  await page.getByRole("option").click();
  await chat.shows("completed");

  await choose("Delete");
  await chat.button("Delete").click();
  await expect(page).toHaveURL("/");
  expect(await app.query(`SELECT 1 FROM "Attempt" WHERE text = 'The moon.'`)).toEqual([]);
});

test("by keyboard, a message is edited, an answer stopped and retried elsewhere, and every version comes back", async ({
  chat,
  page,
  provider,
}) => {
  await chat.send("Name a fruit");
  (await provider.next()).text("Apple").finish();
  await chat.shows("completed");
  await page.keyboard.press("ControlOrMeta+e");
  await page.keyboard.type(" in French\n");
  const edited = (await provider.next()).text("Pom");
  expect(JSON.stringify(edited.body.input)).not.toContain("Apple");
  await expect(chat.answer(chat.attempts)).toHaveText(["Pom"]);
  await page.keyboard.press("ControlOrMeta+.");
  await chat.shows("cancelled");

  await chat.button("More").press("Enter");
  await page.getByRole("menuitemradio", { name: "other mock" }).press("Enter");
  const retried = await provider.next();
  expect(retried.body.model).toBe("other");
  retried.text("Pomme").finish();
  await chat.shows("cancelled", "completed");

  await chat.button("Previous version").press("Enter");
  await expect(chat.answer(chat.attempts)).toHaveText(["Apple"]);
  await expect(chat.button("Previous version")).toBeFocused();
  await expect(page.locator("[data-turn]")).toContainText("1 / 2");
  await chat.button("Next version").press("Enter");
  await expect(chat.answer(chat.attempts)).toHaveText(["Pom", "Pomme"]);

  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("pomm");
  await expect(page.getByRole("option")).toHaveText([/Pomme/]);
  await page.keyboard.press("Enter");
  await expect(page.locator("[data-turn]")).toBeFocused();
  expect(await page.evaluate(() => [...(CSS.highlights.get("found") ?? [])].map(String))).toEqual(["Pomm"]);

  await page.keyboard.press("ControlOrMeta+b");
  await expect(page.getByRole("navigation", { name: "Conversations" })).toBeHidden();
  await page.keyboard.press("ControlOrMeta+i");
  await expect(chat.composer).toBeFocused();
  await chat.button("Previous version").press("Enter");
  await chat.shows("completed");
  await page.reload();
  await expect(chat.answer(chat.attempts)).toHaveText(["Apple"]);
});

test("on a phone, a search hit opens on another branch, pages back and deep in an answer", async ({
  chat,
  page,
  provider,
  client,
}) => {
  const { id } = await client.post("/api/conversations", { title: "Travel" });
  const say = async (text: string, reply: string, editOf?: string) => {
    provider.onRequest((exchange) => exchange.text(reply).finish());
    return client.ended((await client.post(`/api/conversations/${id}/turns`, { text, editOf })).id);
  };
  const first = await say("Where to?", `${"Somewhere.\n\n".repeat(40)}Башня 東京タワー.`);
  for (let turn = 0; turn < 30; turn++) await say("And then?", "Onwards.");
  await say("Never mind", "Fine.", first.turnId);

  await page.setViewportSize({ width: 390, height: 800 });
  await chat.button("Open sidebar").click();
  await chat.button("Search").click();
  await page.getByRole("combobox").fill("башн タワー");
  await expect(page.getByRole("option").locator("mark")).toHaveText(["Башн", "タワー"]);
  await page.keyboard.press("Enter");
  await expect(chat.answer(chat.attempts.first()).getByText("Башня")).toBeInViewport();
  await expect(page.locator("[data-turn]")).toHaveCount(31);
  await expect(page.getByRole("navigation", { name: "Conversations" })).toBeHidden();
});

test("a colleague reads a shared link, with true statuses and no actions, until it is revoked", async ({
  chat,
  page,
  provider,
  app,
  browser,
}) => {
  await chat.send("Plan the launch");
  (await provider.next()).text("First we").finish("unknown");
  await chat.shows("interrupted");
  await chat.button("Share").click();
  await chat.button("Create link").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await chat.button("Copy link").click();
  await page.keyboard.press("Escape");
  expect(await chat.clipboard()).toBe(link);
  await chat.send("A later turn");
  (await provider.next()).text("Private").finish();
  await chat.shows("interrupted", "completed");

  const context = await browser.newContext();
  await shareSession(context, await app.newUser());
  const colleague = new ChatPage(await context.newPage());
  await colleague.page.goto(link);
  await colleague.shows("interrupted");
  await expect(colleague.last).toContainText(/First we.*Interrupted/);
  await expect(colleague.page.getByRole("button", { name: /^(Retry|Continue|Edit|Send)$/ })).toHaveCount(0);

  await chat.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("has moved on");
  await chat.button("Revoke link").click();
  await expect(chat.button("Create link")).toBeVisible();
  await colleague.page.reload();
  await expect(colleague.page.getByRole("main")).toContainText("This link leads nowhere");
  await context.close();
});
