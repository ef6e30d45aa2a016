// `npm run screenshots`: makes the README's picture of the Failure Lab from a real run.
import { chromium } from "@playwright/test";
import startTestPostgres from "@/lib/testing/postgres";
import { LabPage } from "./lab-page";
import { startApp } from "./support/app";
import { findBrowser, QUIET_BROWSER } from "./support/browser";
import { shareSession } from "./support/fixtures";

const stopPostgres = await startTestPostgres();
const app = await startApp();
const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET_BROWSER });
try {
  const viewport = { width: 1400, height: 880 };
  const page = await browser.newPage({ baseURL: app.url, viewport, deviceScaleFactor: 1.5 });
  await shareSession(page.context(), await app.admin());
  const lab = await new LabPage(page).open("recovery", "Normal");
  await lab.button("Run").click();
  await lab.verdict(lab.holdfast).waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: "docs/images/lab.png", animations: "disabled" });
} finally {
  await browser.close();
  await app.stop();
  await stopPostgres();
}
