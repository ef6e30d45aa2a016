import { resolve } from "node:path";
import { markdownTable, spread, spreadText } from "../statistics";
import type { Suite } from "../suite";
import { applyLoad, type Load } from "./load";
import { PacedModel } from "./model";
import { holdfastIn } from "./targets";

const loads = [100, 250];
const measures = {
  cpuMicroseconds: "CPU per delta, µs",
  p99Ms: "p99 delay, ms",
  firstDeltaMs: "time to first delta, ms",
  live: "share of deltas on time",
  broken: "answers not whole",
} satisfies Partial<Record<keyof Load, string>>;

/** This checkout and the one that `--against` names take turns, so that a change in the host's speed meets both. */
export const compare: Suite = async ({ runs, against, only, postgresPid }) => {
  if (!against) return { data: null, report: "Name another checkout, or v1, with --against." };
  const testbed = { model: await PacedModel.start(), postgresPid };
  const sizes = only?.split(",").map(Number) ?? loads;
  const targets =
    against === "v1"
      ? [holdfastIn(undefined, { throughV1: true }), holdfastIn()]
      : [holdfastIn(), holdfastIn(resolve(against))];
  const names = against === "v1" ? ["through /v1", "our own stream"] : ["this checkout", "the other"];
  const sides = targets.map((target) => ({ target, runs: [] as Load[][] }));
  for (let run = 1; run <= runs; run++) {
    for (const side of run % 2 ? sides : sides.toReversed()) {
      console.error(`${names[sides.indexOf(side)]}, run ${run} of ${runs}`);
      const server = await side.target.start(testbed.model.provider.baseUrl);
      await applyLoad(testbed, server, 50, { windowMs: 2000, deltas: 50 });
      const results: Load[] = [];
      for (const streams of sizes) results.push(await applyLoad(testbed, server, streams, { windowMs: 10_000 }));
      side.runs.push(results);
      await server.stop();
    }
  }

  const rows = sizes.flatMap((streams, index) =>
    Object.entries(measures).map(([key, label]) => {
      const [ours, theirs] = sides.map((side) => spread(side.runs.map((run) => run[index]?.[key as keyof Load] ?? 0)));
      const ratio = (ours?.median ?? 0) / (theirs?.median ?? 0);
      const cells = [ours, theirs].map((values) => (values ? spreadText(values) : ""));
      return [`${streams}`, label, ...cells, Number.isFinite(ratio) ? ratio.toFixed(2) : ""];
    }),
  );
  const data = sides.map((side) => side.runs);
  return { data, report: markdownTable(["streams", "measure", ...names, "ratio"], rows) };
};
