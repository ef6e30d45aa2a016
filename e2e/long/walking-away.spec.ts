import { ChatPage } from "../support/chat-page";
import { expect, shareSession } from "../support/fixtures";
import { test } from "../support/mock-fixtures";

const row = (page, title) => page.getByRole("navigation").getByRole("listitem").filter({ hasText: title });
const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

async function ask(client, title, more = {}) {
  const { id } = await client.post("/api/conversations", { title });
  await client.post(`/api/conversations/${id}/turns`, { text: "Hello", ...more });
}

test("the sidebar, the title and a notification tell how answers ended, with none of their words", async ({
  app,
  page,
  context,
  provider,
}) => {
  const client = await app.newUser();
  await shareSession(context, client);
  await context.grantPermissions(["notifications"]);
  const shown = [];
  await page.exposeFunction("note", (...args) => shown.push(args));
  await page.addInitScript(() => {
    window.Notification = new Proxy(Notification, {
      construct: (Real, [title, options]) => window.note(title, options.body) && new Real(title, options),
    });
  });
  await page.goto("/settings/account");
  await page.getByLabel("Notify me").click();
  await expect(page.getByLabel("Notify me")).toBeChecked();
  await new ChatPage(page).open();
  await setHidden(page, true);

  await ask(client, "Salaries");
  const whole = (await provider.next()).text("Secret");
  await expect(row(page, "Salaries").getByRole("img", { name: "Answering" })).toBeVisible();
  await expect(page).toHaveTitle("Answering · Holdfast");
  whole.finish();
  await expect(page).toHaveTitle("(1) Finished · Holdfast");
  await ask(client, "Budget");
  (await provider.next()).text("Secret").end();
  await expect(page).toHaveTitle("(1) Needs you · Holdfast");
  await expect
    .poll(() => shown)
    .toEqual([
      ["Holdfast", "The answer is finished."],
      ["Holdfast", "Interrupted."],
    ]);

  await setHidden(page, false);
  await row(page, "Budget").getByRole("link").click();
  await expect(page).toHaveTitle("(1) Finished · Budget · Holdfast");
  await row(page, "Salaries").getByRole("link").click();
  await expect(page).toHaveTitle("Salaries · Holdfast");
  await expect(row(page, "Budget").getByRole("img", { name: "The answer did not finish" })).toBeVisible();
  await expect(row(page, "Salaries").getByRole("img")).toHaveCount(0);
});

test("past its first page, the sidebar follows another device's rename, deletion and new turn", async ({
  app,
  page,
  context,
  provider,
}) => {
  const client = await app.newUser();
  await shareSession(context, client);
  const paths = [];
  for (let number = 0; number < 55; number++) {
    paths.push(`/api/conversations/${(await client.post("/api/conversations", { title: `Chat ${number}.` })).id}`);
  }
  await new ChatPage(page).open();
  await row(page, "Chat 5.").scrollIntoViewIfNeeded();
  await expect(row(page, "Chat")).toHaveCount(55);
  await client.post(paths[0], { title: "Chat renamed" });
  await client.fetch(paths[1], { method: "DELETE" });
  await client.post(`${paths[2]}/turns`, { text: "Hello" });
  (await provider.next()).finish();
  const others = Array.from({ length: 52 }, (_, index) => `Chat ${54 - index}.`);
  await expect(row(page, "Chat")).toHaveText(["Chat 2.", ...others, "Chat renamed"]);
});

test("tabs share one activity stream, which passes on when its tab closes", async ({ chat, context, client }) => {
  const open = new Set();
  context.on("request", (request) => request.url().endsWith("/api/activity") && open.add(request));
  for (const event of ["requestfailed", "requestfinished"]) context.on(event, (request) => open.delete(request));
  const second = await new ChatPage(await context.newPage()).open();
  const third = await new ChatPage(await context.newPage()).open();
  const holders = () => [...open].map((request) => request.frame().page()).filter((page) => !page.isClosed());
  await expect.poll(holders).toEqual([third.page]);

  await third.page.close({ runBeforeUnload: true });
  await client.post("/api/conversations", { title: "Heard by both" });
  for (const { page } of [chat, second]) await expect(row(page, "Heard by both")).toBeVisible();
  await expect.poll(holders).toHaveLength(1);
});

test("a person who turns recovery off is left with Continue", async ({ app, page, context, provider }) => {
  await shareSession(context, await app.newUser());
  await page.goto("/settings/account");
  await page.getByLabel("Finish broken answers automatically").click();
  await expect(page.getByLabel("Finish broken answers automatically")).not.toBeChecked();
  await page.getByRole("link", { name: "New conversation" }).first().click();
  const chat = new ChatPage(page);
  await chat.send("Hello");
  (await provider.next()).text("Half").end();
  await expect(chat.button("Continue")).toBeVisible();
});

test("when recovery gives up it says so; Continue then goes on, and Retry starts afresh", async ({
  chat,
  provider,
}) => {
  await chat.send("Hello");
  (await provider.next()).text("Half").end();
  (await provider.next()).start().end();
  await expect(chat.status()).toContainText("Automatic recovery gave up");
  await chat.button("Continue").click();
  const continuing = await provider.next();
  expect(continuing.body.input[1].content).toBe("Half");
  continuing.text(" more").finish("limit");
  await chat.shows("interrupted", "failed_before_output", "incomplete");
  await chat.button("Retry", chat.last).click();
  const afresh = await provider.next();
  expect(afresh.body.input).toHaveLength(1);
  afresh.finish();
});
