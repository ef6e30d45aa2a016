import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { build } from "esbuild";
import { Random } from "@/e2e/chaos/random";
import { startApp } from "@/e2e/support/app";
import { ChatPage } from "@/e2e/support/chat-page";
import { visitWhole } from "@/e2e/support/fixtures";
import { type MockProvider, startProvider } from "@/lib/testing/provider";
import { figure, markdownTable, type Spread, spread, spreadText } from "../statistics";
import { deltasPerSecond } from "../streams/model";
import { installPeers } from "../streams/targets";
import type { Suite } from "../suite";
import { code, deltasOf, prose, words } from "../wide/text";
import { appears, launchChromium, mainThreadMs, newPage } from "./chromium";
import type { Renderer } from "./renderers";

const sizes = [5000, 50_000];
const texts = {
  prose: (length: number) => prose(new Random("prose"), length),
  "one code block": (length: number) => `\`\`\`ts\n${code(new Random("code"), length)}`,
  "one list": (length: number) => repeated(length, (random) => `- ${words(random, 9)} **${words(random, 1)}**\n`),
  "one paragraph": (length: number) => repeated(length, (random) => `${words(random, 15)} **${words(random, 2)}**. `),
  "one line of JSON": (length: number) =>
    `\`\`\`json\n[${repeated(length, (random) => `{"${words(random, 1)}":"${words(random, 3)}"},`)}`,
};

function repeated(length: number, part: (random: Random) => string): string {
  const random = new Random("parts");
  let text = "";
  while (text.length < length) text += part(random);
  return text;
}

/** An answer so far, the deltas that warm up, and those that are counted. */
type Answer = { start: string; warmUp: string[]; counted: string[] };
type Side = (answer: Answer) => Promise<number>;

function answerOf(text: string, size: number): Answer {
  const deltas = deltasOf(text.slice(size));
  return { start: text.slice(0, size), warmUp: deltas.slice(0, 30), counted: deltas.slice(30, 180) };
}

/** Leaves the page with the app's styles and fonts, and no script but the renderers. */
async function loadRenderers(page: Page): Promise<void> {
  installPeers();
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, "renderers.tsx")],
    bundle: true,
    minify: true,
    write: false,
    external: ["mermaid", "katex"],
    // Both sides must use the app's copy of React, not the one among the peers.
    alias: { react: "react", "react-dom": "react-dom" },
  });
  await page.goto("/");
  const styles = await page.locator("link[rel=stylesheet]").evaluateAll((all) => all.map((link) => link.outerHTML));
  await page.route("/bare", (route) =>
    route.fulfill({ contentType: "text/html", body: `<!doctype html>${styles.join("")}<body>` }),
  );
  await page.goto("/bare");
  await page.addScriptTag({ content: outputFiles[0]?.text });
}

function rendererAlone(page: Page, renderer: Renderer): Side {
  const append = (deltas: string[]): Promise<void> =>
    page.evaluate((step) => window.stage.append(step.renderer, step.deltas), { renderer, deltas });
  return async ({ start, warmUp, counted }) => {
    await append([start, ...warmUp]);
    const ms = await mainThreadMs(page, () => append(counted));
    await page.evaluate(() => window.stage.clear());
    return ms / counted.length;
  };
}

function wholePage(chat: ChatPage, provider: MockProvider): Side {
  return async ({ start, warmUp, counted }) => {
    await chat.open();
    await chat.send("Go on.");
    const exchange = await provider.next();
    const say = async (deltas: string[], mark: string): Promise<void> => {
      for (const delta of deltas) await sleep(1000 / deltasPerSecond, exchange.text(delta));
      exchange.text(mark);
      await appears(chat.page, "[data-attempt]", mark);
    };
    await say([start], "¹");
    await say(warmUp, "²");
    const ms = await mainThreadMs(chat.page, () => say(counted.slice(1), "³"));
    exchange.finish();
    await chat.shows("completed");
    return ms / counted.length;
  };
}

/** As sent, and with all that the page goes on to fetch unasked. */
async function firstLoadKb(chat: ChatPage): Promise<number> {
  const sizes: Promise<{ responseBodySize: number }>[] = [];
  chat.page.on("request", (request) => request.resourceType() === "script" && sizes.push(request.sizes()));
  await visitWhole(chat.page, "/");
  chat.page.removeAllListeners("request");
  return (await Promise.all(sizes)).reduce((sum, size) => sum + size.responseBodySize, 0) / 1000;
}

export const browser: Suite = async ({ runs, only = "" }) => {
  const [provider, chromium] = await Promise.all([startProvider(), launchChromium()]);
  const app = await startApp({ env: { OPENAI_BASE_URL: provider.baseUrl, OPENAI_MODEL: "m" } });
  try {
    const client = await app.admin();
    const chat = new ChatPage(await newPage(chromium, client));
    const javaScriptKb = await firstLoadKb(chat);
    const bare = await newPage(chromium, client);
    await loadRenderers(bare);
    const sides: Record<string, Side> = {
      Holdfast: rendererAlone(bare, "Holdfast"),
      "react-markdown": rendererAlone(bare, "react-markdown"),
      "one plain line": rendererAlone(bare, "one plain line"),
      "Holdfast's whole page": wholePage(chat, provider),
    };

    const rows: { text: string; size: number; msPerDelta: Record<string, Spread> }[] = [];
    for (const [text, write] of Object.entries(texts)) {
      if (!text.includes(only)) continue;
      // Or the small size, which comes first, would pay for compiling the code and flatter the large one.
      for (const side of Object.values(sides)) await side(answerOf(write(6000), 5000));
      for (const size of sizes) {
        console.error(`browser: ${text}, ${size} characters`);
        const answer = answerOf(write(size + 1000), size);
        const samples = Object.entries(sides).map(([name, side]) => ({ name, side, ms: [] as number[] }));
        for (let run = 0; run < runs; run++) for (const { side, ms } of samples) ms.push(await side(answer));
        rows.push({ text, size, msPerDelta: Object.fromEntries(samples.map(({ name, ms }) => [name, spread(ms)])) });
      }
    }

    const table = markdownTable(
      ["main-thread ms per delta", ...Object.keys(sides), "react-markdown ÷ Holdfast"],
      rows.map(({ text, size, msPerDelta: ms }) => [
        `${text}, ${size / 1000} KB`,
        ...Object.values(ms).map(spreadText),
        `${figure(Number(ms["react-markdown"]?.median) / Number(ms.Holdfast?.median))}×`,
      ]),
    );
    const version = chromium.version();
    return {
      data: { version, rows, javaScriptKb },
      report: `Chromium ${version}\n\n${table}\n\nFirst load of the chat page: ${figure(javaScriptKb)} KB of compressed JavaScript.`,
    };
  } finally {
    await Promise.all([chromium.close(), app.stop(), provider.close()]);
  }
};
