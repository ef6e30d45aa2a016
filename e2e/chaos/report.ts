import { type Finding, totals } from "./check";
import { judgeRecoveries } from "./check-recovery";
import type { Memory } from "./cluster";
import type { Records, Stored } from "./records";

export type Sample = Memory & { attempts: number };

/** Code is compiled and caches fill during a process's first attempts. Growth counts from here. */
const WARM_ATTEMPTS = 3000;
const MAX_GROWTH = 0.1;

function table(title: string, rows: Record<string, number | string>): void {
  console.log(`\n${title}`);
  for (const [name, value] of Object.entries(rows)) console.log(`  ${name.padEnd(52)}${String(value).padStart(12)}`);
}

function tally(names: string[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const name of names.sort()) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

function memoryIsFlat(samples: Sample[]): boolean {
  const rows = samples.map((s) => [`after ${s.attempts} attempts`, `${s.heapMb.toFixed(1)} / ${s.rssMb.toFixed(0)}`]);
  table("Memory of the replica that was never killed (MB: heap after collection / resident)", Object.fromEntries(rows));
  const [first, ...rest] = samples.filter(({ attempts }) => attempts >= WARM_ATTEMPTS);
  const last = rest.at(-1);
  if (!first || !last) {
    console.log(`  Growth is judged only past ${WARM_ATTEMPTS} attempts.`);
    return true;
  }
  const growth = last.heapMb / first.heapMb - 1;
  console.log(
    `  Heap growth since ${first.attempts} attempts: ${(growth * 100).toFixed(1)}% (limit ${MAX_GROWTH * 100}%)`,
  );
  return growth <= MAX_GROWTH;
}

/** Prints the run, and says whether it passed. */
export function report(records: Records, rows: Stored[], findings: Finding[], samples: Sample[]): boolean {
  const faults = tally(records.faults.map(({ kind }) => kind));
  const seen = [...records.sightings.values()].reduce((sum, { texts }) => sum + (texts[0]?.length ?? 0), 0);
  table("The run", {
    attempts: rows.length,
    "process kills": faults.kill ?? 0,
    "process freezes": faults.freeze ?? 0,
    "database restarts": faults.restart ?? 0,
    "hangs of a replica's database connections": faults.hang ?? 0,
    "provider faults": records.rounds.filter(({ ending }) => ending === "fault").length,
    "tool executions": records.executions.length,
    "tool errors after the effect": records.errorsAfterEffect,
    "characters seen": seen,
    seconds: Math.round(process.uptime()),
  });
  table("How attempts ended", tally(rows.map(({ status, reason }) => (reason ? `${status} (${reason})` : status))));
  const fates = tally(judgeRecoveries(records, rows).fates.map(({ fate }) => fate));
  const { whole = 0, "all three recoveries used": exhausted = 0 } = fates;
  table("What came of breaks that were to be recovered", {
    ...fates,
    "whole, of the whole and those that used all three": `${((100 * whole) / (whole + exhausted)).toFixed(1)}%`,
  });
  const flat = memoryIsFlat(samples);
  const counts = totals(findings);
  table("Broken promises", counts);
  for (const name of Object.keys(counts)) {
    const examples = findings.filter(({ count }) => count === name).slice(0, 5);
    for (const { detail } of examples) console.log(`${name}: ${detail}`);
  }
  return flat && findings.length === 0;
}
