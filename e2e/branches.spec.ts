import type { Page } from "@playwright/test";
import type { Client } from "@/lib/testing/client";
import { expect } from "./support/fixtures";
import { test } from "./support/mock-fixtures";

// The page is a laptop, and `client` is the same person on another device. The laptop hears nothing from the activity
// stream, as in the moment before a change reaches it.
test.beforeEach(({ page }) => page.route("**/api/activity", () => {}));
test.beforeEach(({ provider }) => provider.onRequest((exchange) => exchange.text("Done").finish()));
test.afterEach(({ provider }) => provider.onRequest());

const questions = (page: Page) => page.locator("[data-turn] p[dir=auto].whitespace-pre-wrap");
const alert = (page: Page) => page.getByRole("main").getByRole("alert");
const loseNextReply = (page: Page) =>
  page.route("**/turns", (route) => route.fetch().then(() => route.abort()), { times: 1 });

async function start(client: Client) {
  const { id } = await client.post("/api/conversations", { title: "Trip" });
  const path = `/api/conversations/${id}`;
  return {
    id,
    say: async (text: string, editOf?: string) =>
      client.ended((await client.post(`${path}/turns`, { text, editOf })).id),
    current: async () => (await client.get(path)).turns.map(({ text }: { text: string }) => text),
  };
}

test("a message to a conversation that changed elsewhere stays a draft, with its files", async ({
  chat,
  page,
  client,
}) => {
  const { id, say, current } = await start(client);
  const paris = await say("Paris");
  // Or the page would mark it as read, and fetch the conversation again just as it changes.
  await client.post(`/api/conversations/${id}`, { readAttemptId: paris.id });
  await chat.open(`/c/${id}`);
  await expect(questions(page)).toHaveText(["Paris"]);
  await page.locator("input[type=file]").setInputFiles({ name: "dates.txt", mimeType: "", buffer: Buffer.from("May") });
  await say("Tokyo", paris.turnId);

  await chat.composer.fill("Book it");
  await chat.button("Send").click();
  await expect(alert(page)).toContainText("was not sent");
  await expect(questions(page)).toHaveText(["Tokyo"]);
  await expect(chat.composer).toHaveValue("Book it");
  expect(await current()).toEqual(["Tokyo"]);

  await chat.button("Send").click();
  await expect(questions(page)).toHaveText(["Tokyo", "Book it"]);
  await expect(page.locator("[data-turn]").last().getByRole("link", { name: "dates.txt" })).toBeVisible();
});

test("a message or an edit whose reply was lost is not offered again once it is on screen", async ({ chat, page }) => {
  const comeOnline = () => page.evaluate(() => dispatchEvent(new Event("online")));
  const sendAndLose = async (text: string) => {
    await loseNextReply(page);
    await chat.composer.fill(text);
    await chat.button("Send").click();
    await expect(alert(page)).toContainText("could not be reached");
  };
  await sendAndLose("Rome");
  await chat.composer.fill("Milan");
  await chat.button("Send").click();
  await expect(questions(page)).toHaveText(["Rome"]);
  await expect(chat.composer).toHaveValue("Milan");

  await sendAndLose("yes");
  await comeOnline();
  await expect(chat.composer).toHaveValue("");
  await expect(alert(page)).toHaveCount(0);
  await sendAndLose("yes");
  await page.reload();
  await expect(questions(page)).toHaveText(["Rome", "yes", "yes"]);
  await expect(chat.composer).toHaveValue("");

  await chat.shows("completed", "completed", "completed");
  await loseNextReply(page);
  await chat.button("Edit").last().click();
  await page.keyboard.type(" please\n");
  await expect(alert(page)).toContainText("could not be reached");
  await comeOnline();
  await expect(questions(page)).toHaveText(["Rome", "yes", "yes please"]);
});

test("a search hit on another branch is only viewed, and is what gets exported and shared", async ({
  chat,
  page,
  client,
}) => {
  const { id, say, current } = await start(client);
  await say("Osaka", (await say("Lisbon")).turnId);
  const note = page.getByRole("status").filter({ hasText: "Viewing another branch" });
  const openHit = async () => {
    await page.keyboard.press("ControlOrMeta+k");
    await page.getByRole("combobox").fill("lisbon");
    await page.getByRole("option", { name: /Lisbon/ }).click();
    await expect(questions(page)).toHaveText(["Lisbon"]);
  };
  await openHit();
  expect(await current()).toEqual(["Osaka"]);
  await expect(note).toBeVisible();
  await expect(page).toHaveURL(/turnId/);
  await chat.open(page.url());
  await expect(questions(page)).toHaveText(["Lisbon"]);
  await chat.button("Back to current").click();
  await expect(questions(page)).toHaveText(["Osaka"]);
  await expect(page).toHaveURL(`/c/${id}`);
  await expect(note).toBeHidden();

  await openHit();
  await page.locator(`nav a[href="/c/${id}"]`).click();
  await expect(questions(page)).toHaveText(["Osaka"]);
  await page.goBack();
  await expect(note).toBeVisible();

  const download = page.waitForEvent("download");
  await chat.button("Options for Trip").first().click();
  await page.getByRole("menuitem", { name: "Export as Markdown" }).click();
  expect((await (await (await download).createReadStream()).toArray()).join("")).toContain("> Lisbon");
  await chat.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("makes it the current one");
  expect(await current()).toEqual(["Osaka"]);
  await chat.button("Create link").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  expect((await client.get(`/api${new URL(link).pathname}`)).turns).toMatchObject([{ text: "Lisbon" }]);
  await expect(note).toBeHidden();
});
