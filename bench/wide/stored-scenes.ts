import assert from "node:assert/strict";
import type { Page } from "@playwright/test";
import { ChatPage } from "@/e2e/support/chat-page";
import { appears, mainThreadMs } from "../browser/chromium";
import { type Sample, scene, timed, type World } from "./scene";
import { longPhrases, rareWord, seedChats, seedPeople, shortPhrases } from "./seed";
import { wordOfRank } from "./text";

/** A case that fails unless the answer lists this many, so that a quick wrong answer is never a result. */
function list(path: string, key: string, count: number): (world: World) => Promise<Sample> {
  return ({ client }) => timed(async () => assert.equal((await client.get(path))[key].length, count, path));
}

function search(q: string, count: number): (world: World) => Promise<Sample> {
  return list(`/api/conversations?${new URLSearchParams({ q })}`, "conversations", count);
}

function open(page: Page, path: string, selector: string): Promise<Sample> {
  return timed(() => page.goto(path, { waitUntil: "commit" }).then(() => appears(page, selector)));
}

async function scrollToFirstTurn({ page, size }: World): Promise<void> {
  await page.waitForFunction((turns) => {
    document.querySelector("[data-testid=transcript]")?.scrollTo(0, 0);
    return document.querySelectorAll("[data-turn]").length >= turns;
  }, size);
}

export const storedScenes = [
  scene({
    unit: "messages",
    usual: 100_000,
    async prepare({ app, size }) {
      await seedPeople(app, 1);
      await seedChats(app, { chats: size / 20, turns: 10, phrases: shortPhrases(), people: 2 });
    },
    cases: {
      "chat list": list("/api/conversations", "conversations", 50),
      "chat list, in the browser": ({ page }) => open(page, "/", "nav a[href^='/c/']"),
      "search, a rare word": search(rareWord, 5),
      "search, a common word": search(wordOfRank(1), 20),
      "search, two middling words": search(`${wordOfRank(30)} ${wordOfRank(31)}`, 20),
      "search, two Han characters": search("\u4e01\u4e02", 20),
      "search, Han characters never found in that order": search("\u4e09\u4e09\u4e09\u4e09\u4e09\u4e09", 0),
      "search, a missing word that begins like a common one": search(`${wordOfRank(1)}x`, 0),
      "search, two letters found nowhere": search("zq", 0),
      "start-up, to the first chat list": async ({ app, client }) => {
        await app.stop();
        return timed(() => app.start().then(() => client.get("/api/conversations")));
      },
    },
  }),

  scene({
    unit: "turns",
    usual: 100,
    async prepare({ app, client, size }): Promise<string> {
      await seedChats(app, { chats: 1, turns: size, phrases: longPhrases() });
      return (await client.get("/api/conversations")).conversations[0].id;
    },
    cases: {
      "open a chat": (world, id) => list(`/api/conversations/${id}`, "turns", 30)(world),
      "open a chat, in the browser": ({ page }, id) => open(page, `/c/${id}`, "[data-attempt]"),
      "scroll back to its first turn": async (world, id) => {
        await open(world.page, `/c/${id}`, "[data-attempt]");
        return timed(() => scrollToFirstTurn(world));
      },
      "type with every turn loaded, main thread per key": async (world, id) => {
        const { page } = world;
        const chat = new ChatPage(page);
        if (!page.url().endsWith(id)) await chat.open(`/c/${id}`).then(() => scrollToFirstTurn(world));
        await chat.composer.fill("");
        const keys = "What about the first point?";
        return { ms: (await mainThreadMs(page, () => page.keyboard.type(keys, { delay: 20 }))) / keys.length };
      },
      "download a chat as Markdown": ({ client }, id) =>
        timed(async () => {
          const response = await client.fetch(`/api/conversations/${id}/export?format=markdown`);
          assert.ok(response.ok && (await response.text()));
        }),
      "send in a long chat, to the end of a short answer": ({ client, provider, size }, id) =>
        timed(async () => {
          const attempt = await client.post(`/api/conversations/${id}/turns`, { text: "And then?" });
          const exchange = await provider.next();
          exchange.text("That is all.").finish();
          assert.ok(exchange.body.input.length > 2 * size);
          assert.equal((await client.ended(attempt.id)).status, "completed");
        }),
    },
  }),

  scene({
    unit: "people",
    usual: 100,
    prepare: ({ app, size }) => seedPeople(app, size),
    cases: {
      "people page, in the browser": ({ page }) => open(page, "/admin/people", "tbody tr:nth-child(50)"),
      "find a person": list("/api/admin/people?q=person77@", "people", 1),
      "audit page, in the browser": ({ page }) => open(page, "/admin/audit", "tbody tr:nth-child(50)"),
      "find a person's audit entries": list("/api/admin/audit?q=person77@", "entries", 50),
    },
  }),
];
