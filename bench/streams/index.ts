import { figure, markdownTable, type Spread, spread, spreadText } from "../statistics";
import type { Suite } from "../suite";
import { storedAfterFaults } from "./faults";
import { applyLoad, mostHeld, type Testbed } from "./load";
import { PacedModel } from "./model";
import { type Storage, storageOf } from "./storage";
import { buildPeer, holdfast, peers, pipe, type Server } from "./targets";

const measures = {
  held: "most streams held",
  cpu: "CPU per delta at 100 streams, µs",
  p99: "p99 delay at 100 streams, ms",
  first: "time to first delta at 100 streams, ms",
  memory: "memory at 100 streams, MB",
  aloneFirst: "one stream: first delta, ms",
  aloneMedian: "one stream: median delay, ms",
  broken: "answers not whole at 100 streams",
};
type Measure = keyof typeof measures;
type Run = Record<Measure, number>;

async function measure(testbed: Testbed, server: Server, lastHeld?: number): Promise<Run> {
  await applyLoad(testbed, server, 50, { windowMs: 2000, deltas: 50 });
  const alone = await applyLoad(testbed, server, 1, { windowMs: 3000, deltas: 10 });
  const busy = await applyLoad(testbed, server, 100, { windowMs: 10_000 });
  console.error(`  100 streams: ${JSON.stringify(busy)}`);
  return {
    cpu: busy.cpuMicroseconds,
    p99: busy.p99Ms,
    first: busy.firstDeltaMs,
    memory: busy.memoryMb,
    broken: busy.broken,
    aloneFirst: alone.firstDeltaMs,
    aloneMedian: alone.medianMs,
    // The first guess is a little past the load that would fill one core at that cost: deltas get cheaper under load.
    held: await mostHeld(testbed, server, lastHeld || 25_000 / busy.appMicroseconds),
  };
}

/** Holdfast, the Vercel AI SDK and a byte pipe, taking turns against one simulated model. Each run starts them anew. */
export const streams: Suite = async ({ runs, postgresPid }) => {
  if (Number.parseInt(process.versions.node, 10) < 24)
    throw new Error("Run this on Node 24: the AI SDK is slower on older ones.");
  buildPeer();
  const testbed = { model: await PacedModel.start(), postgresPid };
  const targets = [holdfast, ...peers, pipe].map((target) => ({ ...target, runs: [] as Run[] }));
  const faults: Record<string, Record<string, string>> = {};
  let storage: Storage | undefined;
  for (let run = 1; run <= runs; run++) {
    for (const { name, start, runs: results } of targets) {
      console.error(`${name}, run ${run} of ${runs}`);
      const server = await start(testbed.model.provider.baseUrl);
      results.push(await measure(testbed, server, results.at(-1)?.held));
      if (run === 1 && name === holdfast.name) storage = await storageOf(testbed, server);
      if (run === 1 && name !== pipe.name) faults[name] = await storedAfterFaults(testbed, server);
      await server.stop();
    }
  }

  const figures = Object.entries(measures).map(([key, label]) => {
    const spreads: Spread[] = targets.map((target) => spread(target.runs.map((run) => run[key as Measure])));
    const [ours = 0, ...others] = spreads.slice(0, 1 + peers.length).map(({ median }) => median);
    const ratio = ours / (key === "held" ? Math.max(...others) : Math.min(...others));
    return {
      label,
      ratio,
      targets: Object.fromEntries(targets.map(({ name }, index) => [name, spreads[index] as Spread])),
    };
  });
  const names = targets.map(({ name }) => name);
  const report = [
    markdownTable(
      ["measure", ...names, "Holdfast ÷ better peer"],
      figures.map(({ label, ratio, targets }) => [
        label,
        ...Object.values(targets).map(spreadText),
        Number.isFinite(ratio) ? figure(ratio) : "",
      ]),
    ),
    markdownTable(
      ["stored after", ...Object.keys(faults)],
      Object.keys(faults[holdfast.name] ?? {}).map((fault) => [
        fault,
        ...Object.values(faults).map((stored) => stored[fault] ?? ""),
      ]),
    ),
    storage &&
      `An answer takes ${figure(storage.bytesPerTextByte)} × its text, plus ${figure(storage.fixedBytes)} bytes. ${storage.eventRows} events were left.`,
  ];
  return { data: { figures, faults, storage }, report: report.join("\n\n") };
};
