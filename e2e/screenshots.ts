// `npm run screenshots`: makes the README's picture from a real run of the simulated model.
import { chromium } from "@playwright/test";
import { recoveryDemo, scenarios } from "@/lib/demo/scenarios";
import startTestPostgres from "@/lib/testing/postgres";
import { startApp } from "./support/app";
import { findBrowser, QUIET_BROWSER } from "./support/browser";
import { ChatPage } from "./support/chat-page";
import { shareSession } from "./support/fixtures";

const stopPostgres = await startTestPostgres();
const app = await startApp();
const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET_BROWSER });
try {
  const client = await app.admin();
  const promptOf = (id: string): string => scenarios.find((scenario) => scenario.id === id)?.prompt ?? id;
  for (const id of ["invoice-answering", "repeated-word", "completed"]) {
    const conversation = await client.post("/api/conversations");
    await client.post(`/api/conversations/${conversation.id}/turns`, { text: promptOf(id) });
  }
  const page = await browser.newPage({
    baseURL: app.url,
    viewport: { width: 1180, height: 760 },
    deviceScaleFactor: 2,
  });
  await shareSession(page.context(), client);
  const chat = await new ChatPage(page).open();
  await page.getByRole("button", { name: recoveryDemo.title }).click();
  await chat.shows("interrupted", "completed");
  await page.mouse.move(0, 0);
  await page.screenshot({ path: "docs/images/interrupted.png", animations: "disabled" });
} finally {
  await browser.close();
  await app.stop();
  await stopPostgres();
}
