import { readFileSync } from "node:fs";
import { smallChat, zipOf } from "@/lib/testing/exported-chats";
import { ChatPage } from "../support/chat-page";
import { expect, shareSession, test, visitWhole } from "../support/fixtures";

test("an export from elsewhere is imported, goes on here, and moves on to another account", async ({ page, app }) => {
  const choose = async (name: string, buffer: Buffer): Promise<void> => {
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByRole("button", { name: "Choose files" }).click(),
    ]);
    await chooser.setFiles({ name, buffer, mimeType: "application/octet-stream" });
  };
  const openData = async (): Promise<void> => {
    await visitWhole(page, "/settings/data");
  };
  const section = page.getByRole("region", { name: "Import" });
  const chat = new ChatPage(page);
  const first = await app.newUser();
  await shareSession(page.context(), first);
  await openData();

  await choose("notes.json", Buffer.from("My notes"));
  await expect(section.getByRole("alert")).toContainText("not JSON");
  const chats = [smallChat("Чай", "Steep it for", { status: "in_progress" }), { title: "<b>Broken</b>", mapping: 1 }];
  await choose("export.zip", await zipOf({ "conversations.json": chats }));
  await expect(section.getByRole("status")).toHaveText("Imported 1 chat · 1 skipped");
  await expect(section).toContainText("<b>Broken</b>");

  await page.getByRole("link", { name: "Чай" }).click();
  await expect(chat.status()).toContainText("holds no finished answer");
  await chat.button("Continue").click();
  await chat.shows("interrupted", "completed");
  const path = `/api/conversations/${page.url().split("/").at(-1)}/export?format=markdown`;
  const markdown = await first.fetch(path);
  expect(markdown.headers.get("content-disposition")).toContain(`filename*=UTF-8''${encodeURIComponent("Чай.md")}`);
  expect(await markdown.text()).toMatch(/interrupted \(unfinished_in_export\)\n\n> Steep it for\n\n## Attempt 2/);

  await openData();
  const [download] = await Promise.all([page.waitForEvent("download"), chat.button("Download archive").click()]);
  const archive = readFileSync(await download.path());
  await choose(download.suggestedFilename(), archive);
  await expect(section).toContainText("Чай · It is already here.");

  const second = await app.newUser();
  expect((await second.fetch(path)).status).toBe(404);
  const answer = await second.fetch("/api/import", { body: archive });
  expect(await answer.json()).toEqual({ imported: 1, skipped: [] });
  await shareSession(page.context(), second);
  await chat.open();
  await page.getByRole("link", { name: "Чай" }).click();
  await chat.shows("interrupted", "completed");
  expect(chat.problems).toEqual([]);
});
