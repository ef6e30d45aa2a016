import type { Browser } from "@playwright/test";
import { startApp } from "@/e2e/support/app";
import { startProvider } from "@/lib/testing/provider";
import { launchChromium, newPage } from "../browser/chromium";
import { figure, markdownTable, type Spread, spread, spreadText } from "../statistics";
import type { Suite } from "../suite";
import { liveScenes } from "./live-scenes";
import type { Sample, Scene } from "./scene";
import { storedScenes } from "./stored-scenes";
import { transferScenes } from "./transfer-scenes";

type Result = { size: number; ms: Spread; peakMb?: number };

async function play(scene: Scene, size: number, runs: number, chromium: Browser): Promise<Result[]> {
  const provider = await startProvider();
  const app = await startApp({
    yaml: {
      // A window that holds the longest chat, so that ten times the turns are ten times the work.
      providers: [
        { id: "mock", api: "responses", baseUrl: provider.baseUrl, models: ["m", "small"], contextWindow: 2_000_000 },
      ],
      models: [{ model: "mock/small", contextWindow: 32_000 }],
      tools: { examples: true, maxRounds: 100 },
    },
  });
  const client = await app.admin();
  const page = await newPage(chromium, client);
  try {
    const world = { size, app, client, page, provider };
    console.error(`wide: ${figure(size)} ${scene.unit}`);
    const data = await scene.prepare?.(world);
    const results: Result[] = [];
    for (const run of Object.values(scene.cases)) {
      if (scene.once) await app.stop().then(() => app.start());
      else await run(world, data);
      const samples: Sample[] = [];
      while (samples.length < (scene.once ? 1 : runs)) samples.push(await run(world, data));
      results.push({ size, ms: spread(samples.map(({ ms }) => ms)), peakMb: samples.at(-1)?.peakMb });
      await page.goto("about:blank");
    }
    return results;
  } finally {
    await Promise.all([page.close(), app.kill(), provider.close()]);
  }
}

export const wide: Suite = async ({ runs, only = "" }) => {
  const rows: { feature: string; unit: string; usual: Result; tenfold: Result }[] = [];
  const chromium = await launchChromium();
  try {
    for (const whole of [...storedScenes, ...liveScenes, ...transferScenes]) {
      const cases = Object.entries(whole.cases).filter(([feature]) => feature.includes(only));
      if (cases.length === 0) continue;
      const scene = { ...whole, cases: Object.fromEntries(cases) };
      const usual = await play(scene, scene.usual, runs, chromium);
      const tenfold = await play(scene, scene.usual * 10, runs, chromium);
      for (const [index, [feature]] of cases.entries()) {
        rows.push({ feature, unit: scene.unit, usual: usual[index] as Result, tenfold: tenfold[index] as Result });
      }
    }
  } finally {
    await chromium.close();
  }
  if (rows.length === 0) throw new Error(`No case has "${only}" in its name.`);

  const report = markdownTable(
    ["feature", "usual size", "ms", "ms at ten times", "ratio", "peak MB"],
    rows.map(({ feature, unit, usual, tenfold }) => [
      feature,
      `${usual.size.toLocaleString("en")} ${unit}`,
      spreadText(usual.ms),
      spreadText(tenfold.ms),
      figure(tenfold.ms.median / usual.ms.median),
      usual.peakMb && tenfold.peakMb ? `${figure(usual.peakMb)}, ${figure(tenfold.peakMb)}` : "",
    ]),
  );
  return { data: rows, report };
};
