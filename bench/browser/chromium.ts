import { type Browser, chromium, type Page } from "@playwright/test";
import { ensureBrowser, findBrowser, QUIET_BROWSER } from "@/e2e/support/browser";
import { shareSession } from "@/e2e/support/fixtures";
import type { Client } from "@/lib/testing/client";

export function launchChromium(): Promise<Browser> {
  ensureBrowser();
  return chromium.launch({ executablePath: findBrowser(), args: QUIET_BROWSER });
}

/** A desktop window with an empty cache, signed in as the client. */
export async function newPage(browser: Browser, client: Client): Promise<Page> {
  const page = await browser.newPage({ baseURL: client.url, viewport: { width: 1280, height: 800 } });
  await shareSession(page.context(), client);
  return page;
}

/** CPU time of the page's main thread during `work`: script, garbage collection, style, layout and paint. */
export async function mainThreadMs(page: Page, work: () => Promise<unknown>): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const read = async (): Promise<number> => {
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
  };
  const before = await read();
  await work();
  const spent = (await read()) - before;
  await session.detach();
  return spent;
}

/** Playwright's own waits back off to half a second and walk the whole page, and either would be measured. */
export async function appears(page: Page, selector: string, text = ""): Promise<void> {
  await page.waitForFunction(
    (wanted) => [...document.querySelectorAll(wanted.selector)].at(-1)?.textContent.includes(wanted.text),
    { selector, text },
  );
}
