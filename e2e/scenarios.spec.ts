import { scenarios } from "@/lib/demo/scenarios";
import { ChatPage } from "./support/chat-page";
import { expect, test } from "./support/fixtures";

// A pulsing dot, drawn in software, takes the cores from the test.
test.use({ contextOptions: { reducedMotion: "reduce" } });

test("a suggestion breaks inside code, and Continue finishes it as code", async ({ page }) => {
  const chat = await new ChatPage(page).open();
  await page.getByRole("main").getByRole("button", { name: "Length limit" }).click();
  await chat.shows("incomplete");
  await expect(chat.last.locator("figure")).toContainText("Incomplete draft");
  await expect(chat.last.locator(".hljs-keyword").first()).toHaveText("async");

  await chat.button("Continue").click();
  await chat.shows("incomplete", "completed");
  await expect(chat.last.locator("pre")).toContainText("setTimeout(resolve, wait)");
  await expect(chat.last.getByRole("row")).toHaveCount(4);
  await chat.button("Copy answer", chat.last).click();
  expect(await chat.clipboard()).toBe(scenarios.find(({ id }) => id === "output-limit")?.answer);
});

test("an invoice, a broken stream and a Retry give one invoice", async ({ page, app }) => {
  const chat = await new ChatPage(page).open();
  const invoices = page.getByRole("region", { name: "Demo invoices" }).getByRole("listitem");
  await chat.send(scenarios.find(({ id }) => id === "invoice-unheard")?.prompt ?? "");
  await chat.shows("interrupted");
  await expect(chat.status()).toContainText("create_invoice ran, but the model never got its result; Retry will reuse");
  await expect(invoices).toHaveText([/Acme.*1,200\.00/]);

  await chat.button("Retry").dblclick();
  await chat.shows("interrupted", "completed");
  await page.reload();
  await expect(invoices).toHaveCount(1);
  const sql = `SELECT 1 FROM "Invoice" WHERE "conversationId" = $1`;
  expect(await app.query(sql, [page.url().split("/").at(-1)])).toHaveLength(1);

  await chat.send("Create an invoice for Acme for $1,200");
  await expect(invoices).toHaveCount(2);
});
