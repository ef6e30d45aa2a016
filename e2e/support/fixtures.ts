import { type BrowserContext, test as base, type Page } from "@playwright/test";
import type { Client } from "@/lib/testing/client";
import { type App, type AppOptions, startApp } from "./app";
import { killLaunched } from "./launch";

export { expect } from "@playwright/test";

/** Gives a browser the client's session. */
export async function shareSession(context: BrowserContext, { cookie, url }: Client): Promise<void> {
  const pairs = cookie.split("; ").map((pair) => pair.split(/=(.*)/));
  await context.addCookies(pairs.map(([name = "", value = ""]) => ({ name, value, url })));
}

/** `page` is signed in as the admin of `app`, and `client` is the same person over HTTP. Tests share the app. */
export const test = base.extend<{ client: Client }, { app: App; appOptions: AppOptions }>({
  appOptions: [{}, { scope: "worker", option: true }],
  app: [
    async ({ appOptions }, use) => {
      await use(await startApp(appOptions));
      await killLaunched();
    },
    { scope: "worker" },
  ],
  client: async ({ app }, use) => use(await app.admin()),
  baseURL: ({ app }, use) => use(app.url),
  context: async ({ context, client }, use) => {
    await shareSession(context, client);
    await use(context);
  },
});

/** Opens a page, and waits until it has fetched all that it needs. The activity stream would never let that be so. */
export async function visitWhole(page: Page, path: string): Promise<void> {
  await page.route("**/api/activity", (route) => route.abort());
  await page.goto(path, { waitUntil: "networkidle" });
  await page.unroute("**/api/activity");
}
