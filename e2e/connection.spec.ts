import type { Page } from "@playwright/test";
import { expect } from "./support/fixtures";
import { test } from "./support/mock-fixtures";

function openStreams(page: Page): Set<unknown> {
  const open = new Set<unknown>();
  page.on("request", (request) => request.url().includes("/events") && open.add(request));
  page.on("requestfinished", (request) => open.delete(request));
  page.on("requestfailed", (request) => open.delete(request));
  return open;
}

/** A headless browser shows every tab, so the page is told. */
function setHidden(page: Page, hidden: boolean): Promise<unknown> {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

test("going offline, or being hidden without animation frames, loses and repeats nothing", async ({
  chat,
  page,
  context,
  provider,
}) => {
  const streams = openStreams(page);
  await chat.send("Count");
  const exchange = (await provider.next()).text("one ");
  await expect(chat.answer()).toHaveText("one");

  await context.setOffline(true);
  await expect(chat.status()).toContainText("Reconnecting");
  exchange.text("two ");
  await chat.shows("streaming");
  await context.setOffline(false);
  await expect(chat.answer()).toHaveText("one two");
  await expect(chat.status()).toBeEmpty();

  await page.evaluate("window.requestAnimationFrame = () => 0");
  await setHidden(page, true);
  await expect.poll(() => streams.size).toBe(0);
  exchange.text("three ");
  await setHidden(page, false);
  await expect(chat.answer()).toHaveText("one two three");
  exchange.finish();
  await chat.shows("completed");
  await expect.poll(() => streams.size).toBe(0);
});

test("a cut frame, a skipped event and a read that never settles are each healed", async ({ chat, page, provider }) => {
  const frame = (url: string, seq: number, delta: string): string =>
    `data: ${JSON.stringify({ type: "text.delta", attemptId: url.split("/").at(-2), seq, delta })}\n\n`;
  const faults = [(url: string) => frame(url, 1, "cut ").slice(0, -1), (url: string) => frame(url, 99, "skipped ")];
  let hung = false;
  await page.clock.install();
  await page.route("**/events?*", async (route) => {
    const body = faults.shift()?.(route.request().url());
    if (body) await route.fulfill({ contentType: "text/event-stream", body });
    else if (hung) await route.continue();
    else hung = true;
  });

  await chat.send("Hello");
  const exchange = await provider.next();
  await expect.poll(() => hung).toBe(true);
  exchange.text("Whole");
  await page.clock.fastForward(8000);
  await expect(chat.answer()).toHaveText("Whole");
  exchange.finish();
  await chat.shows("completed");
});

test("after the server is killed, the open page reconnects by itself and the answer goes on", async ({
  chat,
  provider,
  app,
}) => {
  await chat.send("Code");
  (await provider.next()).text("```js\nconst a = 1;\n");
  await expect(chat.answer().locator("pre")).toHaveText("const a = 1;");
  await app.kill();
  await expect(chat.status()).toContainText("Reconnecting");
  await app.start({ HOLDFAST_LEASE_SECONDS: "2" });
  await expect(chat.status(chat.attempts.first())).toContainText(/Interrupted.*stopped unexpectedly/);

  (await provider.next()).text("```js\nconst b = 2;\n```\n\nDone.").finish();
  await chat.shows("interrupted", "completed");
  await expect(chat.attempts.locator("pre")).toHaveText(["const a = 1;", "const b = 2;"]);
  await expect(chat.answer().locator("p")).toHaveText("Done.");
});
