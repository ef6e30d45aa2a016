// The judge of a run. It imports nothing from the product, so a mistake there cannot hide itself here.
import { judgeRecoveries } from "./check-recovery";
import type { Records, Round, Sighting, Stored } from "./records";

const COUNTS = [
  "characters seen and lost",
  "false completed",
  "final statuses changed",
  "doubled side effects",
  "recoveries missed",
  "recoveries doubled",
  "attempts left live",
  "answers ended without cause",
  "attempts missing or mixed",
  "answers outside the interface",
] as const;

export type Finding = { count: (typeof COUNTS)[number]; amount: number; detail: string };

const FINAL = ["completed", "incomplete", "interrupted", "failed_before_output", "cancelled"];

export const isFinal = (status: string): boolean => FINAL.includes(status);

const finding = (count: Finding["count"], detail: string, amount = 1): Finding => ({ count, amount, detail });

export function check(records: Records, rows: Stored[]): Finding[] {
  const stored = new Map(rows.map((row) => [row.id, row]));
  const { fates, doubled } = judgeRecoveries(records, rows);
  return [
    ...[...records.sightings].flatMap(([id, sighting]) => [...compareWithClients(id, sighting, stored.get(id))]),
    ...compareWithProvider(records, rows),
    ...compareWithTools(records),
    ...fates
      .filter(({ fate }) => fate === "missed")
      .map(({ id }) => finding("recoveries missed", `none follows ${id}`)),
    ...doubled.map((id) => finding("recoveries doubled", `none was due for ${id}`)),
    ...rows
      .filter(({ status }) => !isFinal(status) && status !== "awaiting_approval")
      .map(({ id, status }) => finding("attempts left live", `${id} is ${status}`)),
    ...records.surprises.map((surprise) => finding("answers outside the interface", surprise)),
  ];
}

export function totals(findings: Finding[]): Record<string, number> {
  const sum = (count: string): number =>
    findings.reduce((n, found) => n + (found.count === count ? found.amount : 0), 0);
  return Object.fromEntries(COUNTS.map((count) => [count, sum(count)]));
}

function* compareWithClients(id: string, { texts, verdicts }: Sighting, row?: Stored): Generator<Finding> {
  if (!row) yield finding("attempts missing or mixed", `${id} was acknowledged, and is not stored`);
  const lost = Math.max(0, ...texts.map((text) => text.length - sharedLength(text, row?.text ?? "")));
  if (lost > 0) yield finding("characters seen and lost", `${id} stores ${JSON.stringify(row?.text)}`, lost);
  if (!row) return;
  const other = verdicts.find((v) => v.status !== row.status || v.reason !== row.reason || v.lastSeq !== row.lastSeq);
  if (other) yield finding("final statuses changed", `${id} was ${JSON.stringify(other)}, and is ${describe(row)}`);
}

function* compareWithProvider(records: Records, rows: Stored[]): Generator<Finding> {
  const used = new Set<Round>();
  const faulted = new Set(records.rounds.filter(({ ending }) => ending === "fault").map(({ order }) => order));
  for (const row of rows) {
    const numbers = new Set([...row.text.matchAll(/r(\d+)\./g)].map(([, number]) => Number(number)));
    const rounds = [...numbers].flatMap((number) => records.rounds[number] ?? []);
    const sent = rounds.map(({ text }) => text).join("");
    const last = rounds.at(-1);

    // Only a tool call leads to a second round, and no round serves two attempts.
    const belongs = (round: Round): boolean =>
      round.order === row.order && !used.has(round) && (round === last || round.ending === "call");
    if (!sent.startsWith(row.text) || !rounds.every(belongs)) {
      yield finding("attempts missing or mixed", `${row.id} stores ${JSON.stringify(row.text)}`);
    }
    for (const round of rounds) used.add(round);

    const seen = records.sightings.get(row.id);
    // No client chose a recovery's replica. The provider knows it, unless there was no word to trace.
    const ranOn = rounds.length > 0 ? new Set(rounds.map(({ replica }) => replica)) : [1, 2];
    const sighting = seen && row.automatic ? { ...seen, replicas: [...seen.replicas, ...ranOn] } : seen;
    // A round that fails before its first word leaves no trace in the text.
    const providerFailed = last && last.ending !== "call" ? last.ending === "fault" : faulted.has(row.order);
    if (row.status === "completed") {
      if (last?.ending !== "answer" || row.text !== sent) {
        yield finding("false completed", `${row.id} has ${row.text.length} of ${sent.length}, after ${last?.ending}`);
      }
    } else if (sighting && isFinal(row.status) && !hasCause(row, sighting, providerFailed, records)) {
      yield finding("answers ended without cause", `${row.id} is ${describe(row)}, on replica ${sighting.replicas}`);
    }
  }
}

/** Dropped connections are no cause, and a restart of Postgres or a hung connection is none for an answer that has begun. */
function hasCause(row: Stored, seen: Sighting, providerFailed: boolean, { faults }: Records): boolean {
  const during = faults.filter(({ from, to }) => from <= seen.to && to >= seen.from);
  const struck = during.filter(
    ({ kind, replica }) => kind !== "hang" && replica !== null && seen.replicas.includes(replica),
  );
  if (row.status === "cancelled") return seen.stopped;
  if (row.reason === "server_lost") {
    // A commit whose acknowledgement was lost leaves a claimed attempt that nobody runs.
    const unacknowledged =
      (row.text === "" || seen.replicas.length > 1) && during.some(({ kind }) => kind === "restart" || kind === "hang");
    return struck.length > 0 || unacknowledged;
  }
  if (row.reason === "idle_timeout" && struck.some(({ kind }) => kind === "freeze")) return true;
  return providerFailed && !/^(server|storage)_/.test(row.reason ?? "");
}

function* compareWithTools({ executions, repeats }: Records): Generator<Finding> {
  const unasked = new Map<string, number>();
  for (const order of executions) unasked.set(order, (unasked.get(order) ?? 0) + 1);
  for (const order of repeats) unasked.set(order, (unasked.get(order) ?? 0) - 1);
  for (const [order, times] of unasked) {
    if (times > 1) yield finding("doubled side effects", `${order} ran ${times} times unasked`, times - 1);
  }
}

function sharedLength(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

function describe({ status, reason, lastSeq }: Stored): string {
  return `${status} (${reason}) at ${lastSeq}`;
}
