import { type MockProvider, startProvider } from "@/lib/testing/provider";
import { startApp } from "./app";
import { ChatPage } from "./chat-page";
import { test as base } from "./fixtures";
import { killLaunched } from "./launch";

/** The app talks to `provider`, which the test answers a step at a time, and `chat` is open on a new conversation. */
export const test = base.extend<{ chat: ChatPage }, { provider: MockProvider }>({
  provider: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
    async ({}, use) => {
      const provider = await startProvider();
      await use(provider);
      await provider.close();
    },
    { scope: "worker" },
  ],
  app: [
    async ({ provider: { baseUrl }, appOptions: { env, yaml } }, use) => {
      const providers = [{ id: "mock", api: "responses", baseUrl, models: ["model", "other"] }];
      await use(await startApp({ env, yaml: { providers, ...yaml } }));
      await killLaunched();
    },
    { scope: "worker" },
  ],
  // A pulsing dot, drawn in software in every open tab, takes the cores from the test.
  contextOptions: { reducedMotion: "reduce" },
  chat: async ({ page }, use) => {
    const chat = await new ChatPage(page).open();
    await use(chat);
    base.expect(chat.problems).toEqual([]);
  },
});
