import { ChatPage } from "./support/chat-page";
import { expect, shareSession } from "./support/fixtures";
import { test } from "./support/mock-fixtures";

const queued = (page) => page.getByRole("list", { name: "Queued messages" }).getByRole("listitem");

test("a cut answer goes on by itself on two devices, and a queued message follows it", async ({
  chat,
  page,
  browser,
  client,
  provider,
}) => {
  await chat.send("Is the harbour open?");
  const first = (await provider.next()).text("The storm ");
  await expect(chat.answer()).toHaveText("The storm");
  const device = await browser.newContext({ baseURL: client.url, reducedMotion: "reduce" });
  await shareSession(device, client);
  const phone = await new ChatPage(await device.newPage()).open(page.url());

  await phone.composer.fill("And tomorrow?");
  await phone.composer.press("Enter");
  await expect(queued(page)).toHaveText([/And tomorrow\?.*Queued/]);
  first.end();
  const second = (await provider.next()).text("has passed.");
  for (const tab of [chat, phone]) {
    await tab.shows("interrupted", "streaming");
    await expect(tab.page.getByText("Attempt 2 · Continues attempt 1 · Automatic")).toBeVisible();
  }
  second.finish();
  (await provider.next()).text("Calm.").finish();
  await chat.shows("interrupted", "completed", "completed");
  await expect(queued(page)).toHaveCount(0);
  await device.close();
});

test("a due recovery can be stopped; the message behind it is then held, and can be edited or sent", async ({
  chat,
  page,
  provider,
}) => {
  await chat.send("Hello");
  (await provider.next()).reply(429, { error: { message: "Rate limit" } }, { "retry-after": "300" });
  await expect(chat.status()).toContainText("Trying again…");
  for (const text of ["One", "Two", "Three"]) {
    await chat.composer.fill(text);
    await chat.button("Queue").click();
    await expect(chat.composer).toHaveValue("");
  }
  await page.reload();
  await chat.button("Remove queued message", queued(page).last()).click();
  await expect(queued(page)).toHaveCount(2);
  await chat.button("Stop").click();
  await expect(chat.status()).not.toContainText("Trying again…");
  await expect(queued(page)).toHaveText([/One.*Not sent/, /Two.*Not sent/]);

  await chat.button("Edit queued message", queued(page).last()).click();
  await expect(chat.composer).toHaveValue("Two");
  await expect(queued(page)).toHaveCount(1);
  await chat.button("Send now").click();
  (await provider.next()).text("Yes.").finish();
  await chat.shows("failed_before_output", "completed");
});

test("Enter before the conversation has loaded sends the message once it has", async ({ chat, page, provider }) => {
  await chat.send("Is the harbour open?");
  (await provider.next()).text("Yes.").finish();
  await chat.shows("completed");
  let load = () => {};
  const entered = new Promise((resolve) => {
    load = resolve;
  });
  await page.route(/\/api\/conversations\/[^/]+$/, (route) => entered.then(() => route.continue()));
  await chat.open(page.url());
  await chat.composer.fill("And tomorrow?");
  await chat.composer.press("Enter");
  await chat.shows();
  load();
  (await provider.next()).text("Calm.").finish();
  await chat.shows("completed", "completed");
  await expect(chat.composer).toHaveValue("");
});
