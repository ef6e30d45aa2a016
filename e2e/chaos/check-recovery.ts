// The judge of recovery. Like check.ts, it has its own copy of the rules.
import type { Records, Stored } from "./records";

const MAX_RECOVERIES = 3;
const STREAM_FAULTS = ["no_terminal", "connection_lost", "idle_timeout", "parse_error", "sequence_gap"];
const PROVIDER_FAULTS = ["unavailable", "unreachable", "rate_limit"];

/** What came of a run: an attempt that a person began and whose break was to be recovered, with its recoveries. */
type Fate =
  | "whole"
  | "all three recoveries used"
  | "a continuation added no text"
  | "a side effect was unknown"
  | "an ending that is not recovered"
  | "the person stepped in"
  | "missed";

export type Judged = { fates: { id: string; fate: Fate }[]; doubled: string[] };

/** `rows` are oldest first. */
export function judgeRecoveries(records: Records, rows: Stored[]): Judged {
  const asked = new Set(records.recovering);
  const lostCalls = new Set(rows.filter((row) => row.calls > 0 && isOurFault(row)).map(({ order }) => order));
  const runs: Stored[][] = [];
  const latest = new Map<string, Stored[]>();
  const doubled: string[] = [];

  for (const row of rows) {
    const run = latest.get(row.turnId) ?? [];
    const before = run.at(-1);
    if (row.automatic) {
      const wasDue = before && asked.has(row.order) && isPassing(before) && run.length <= MAX_RECOVERIES;
      if (!wasDue || before.successorId !== row.id) doubled.push(row.id);
      run.push(row);
    } else {
      const begun = [row];
      runs.push(begun);
      latest.set(row.turnId, begun);
    }
  }

  function fateOf(run: Stored[], last: Stored): Fate {
    const seen = run.flatMap(({ id }) => records.sightings.get(id) ?? []);
    if (last.status === "completed") return "whole";
    if (last.status === "awaiting_approval" || seen.some((one) => one.stopped)) return "the person stepped in";
    if (!isPassing(last)) return "an ending that is not recovered";
    if (run.length > MAX_RECOVERIES) return "all three recoveries used";
    if (last.continuesId && last.status === "failed_before_output" && !last.problem && !isOurFault(last)) {
      return "a continuation added no text";
    }
    if (seen.some((one) => one.outranked)) return "the person stepped in";
    return lostCalls.has(last.order) ? "a side effect was unknown" : "missed";
  }

  const fates = runs.flatMap((run) => {
    const [first, last] = [run[0] as Stored, run.at(-1) as Stored];
    return asked.has(first.order) && isPassing(first) ? [{ id: last.id, fate: fateOf(run, last) }] : [];
  });
  return { fates, doubled };
}

function isOurFault({ reason }: Stored): boolean {
  return ["server_lost", "server_shutdown", "storage_error"].includes(reason ?? "");
}

function isPassing(row: Stored): boolean {
  if (row.status !== "interrupted" && row.status !== "failed_before_output") return false;
  return row.problem
    ? PROVIDER_FAULTS.includes(row.problem)
    : isOurFault(row) || STREAM_FAULTS.includes(row.reason ?? "");
}
