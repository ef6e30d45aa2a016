import { setTimeout as sleep } from "node:timers/promises";
import { type App, startApp } from "@/e2e/support/app";
import { startProvider } from "@/lib/testing/provider";
import { markdownTable, spread, spreadText } from "./statistics";
import type { Suite } from "./suite";

/** Each ends the process that is answering. The clock starts when it returns. */
const events: Record<string, { replica: boolean; strike: (app: App) => Promise<unknown> }> = {
  "`kill -9`, beside a replica": { replica: true, strike: (app) => app.kill() },
  "the end of a drain, beside a replica": { replica: true, strike: drainNow },
  "the restart of a lone process, once it is ready": {
    replica: false,
    strike: (app) => app.kill().then(() => app.start()),
  },
};
const sizes = [1, 100, 1000];

/** With no time to finish in, the drain ends as it begins. */
async function drainNow(app: App): Promise<void> {
  void app.stop();
}

/** How long broken answers wait for their next word, with the default lease and a provider that answers at once. */
export const recovery: Suite = async ({ runs }) => {
  const rows: string[][] = [];
  const data: Record<string, unknown> = {};
  for (const [name, event] of Object.entries(events)) {
    const cells: string[] = [];
    for (const answers of sizes) {
      const seconds: number[] = [];
      for (let run = 0; run < runs; run++) seconds.push(await secondsToNextWord(event, answers));
      data[`${name}, ${answers}`] = seconds;
      cells.push(spreadText(spread(seconds)));
    }
    rows.push([name, ...cells]);
  }
  return { data, report: markdownTable(["seconds after", ...sizes.map((size) => `the last of ${size}`)], rows) };
};

async function secondsToNextWord({ replica, strike }: (typeof events)[string], answers: number): Promise<number> {
  const provider = await startProvider();
  const yaml = { providers: [{ id: "mock", api: "chat", baseUrl: provider.baseUrl, models: ["model"] }] };
  const env = { HOLDFAST_DRAIN_SECONDS: "0", HOLDFAST_MAX_LIVE_PER_USER: "1000", HOLDFAST_LOG_LEVEL: "warn" };
  const app = await startApp({ yaml, env });
  const survivor = replica ? await app.replica() : app;
  const client = await app.admin();
  provider.onRequest((exchange) => exchange.text("One "));
  for (let count = 0; count < answers; count++) {
    const { id } = await client.post("/api/conversations", { title: "Bench" });
    await client.post(`/api/conversations/${id}/turns`, { text: "Count", recover: true });
  }
  // A replica judges nobody until it has itself been up for a lease.
  await sleep(6000);

  provider.onRequest((exchange) => exchange.text("two").finish());
  await strike(app);
  const from = Date.now();
  const lastWord = `SELECT extract(epoch FROM max("firstDeltaAt")) * 1000 AS at FROM "Attempt"
    WHERE automatic AND "firstDeltaAt" IS NOT NULL HAVING count(*) = ${answers}`;
  for (;;) {
    await sleep(250);
    const [found] = await app.query<{ at: string }>(lastWord);
    if (!found) continue;
    await Promise.all([survivor.kill(), app.kill(), provider.close()]);
    return (Number(found.at) - from) / 1000;
  }
}
