import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import type { FinalStatus } from "@/lib/protocol/status";
import { timeBoundsMs } from "@/lib/telemetry/time-bounds";
import { countMetrics, metrics } from "./metrics";
import { type Range, rangeOf, unitMs, within } from "./range";
import { dailyMetrics } from "./roll-up";
import type { AttemptsQuery, Metric, RecordPage, Reliability, ReliabilityQuery, Summary } from "./schemas";

/** The counts of one model in one period. */
type Cell = { day: Date; model: string; counts: [figure: Metric, value: string, attempts: number][] };

const pageSize = 50;

export async function reliability(query: ReliabilityQuery): Promise<Reliability> {
  const range = rangeOf(query.range);
  const cells = await readCells(query, range);
  const of = (wanted: (cell: Cell) => boolean): Summary => summarise(cells.filter(wanted));
  const models = [...new Set(cells.map(({ model }) => model))];
  return {
    unit: range.unit,
    total: summarise(cells),
    periods: range.starts.map((start, index) => {
      const time = range.from + index * unitMs[range.unit];
      return { start, ...of(({ day }) => +day === time) };
    }),
    models: models
      .map((model) => ({ model, ...of((cell) => cell.model === model) }))
      .sort((a, b) => b.attempts - a.attempts),
  };
}

/** A row for each period and model that had attempts. */
export async function reliabilityRows(query: ReliabilityQuery): Promise<{ columns: string[]; rows: object[] }> {
  const named = (name: string, counts: number[]): Record<string, number> =>
    Object.fromEntries(
      counts.map((count, index) => {
        const bound = timeBoundsMs[index];
        return [bound ? `${name}Under${bound}ms` : `${name}Longer`, count];
      }),
    );
  const toRow = (cell: Cell): object => {
    const { attempts, statuses, endings, firstDelta, silence, turns, turnsWhole, turnsNeedingRecovery, ...counts } =
      summarise([cell]);
    return {
      start: cell.day.toISOString(),
      model: cell.model,
      source: query.lab === "1" ? "lab (simulated)" : "chats",
      attempts,
      ...statuses,
      ...counts,
      ...named("firstDelta", firstDelta),
      ...named("lastDeltaToEnd", silence),
      endings: Object.entries(endings)
        .map((entry) => entry.join("="))
        .join(" "),
      turns,
      turnsWhole,
      turnsNeedingRecovery,
    };
  };
  const columns = Object.keys(toRow({ day: new Date(0), model: "", counts: [] }));
  return { columns, rows: (await readCells(query, rangeOf(query.range))).map(toRow) };
}

/** The attempts behind a metric, newest first. */
export async function listRecords(query: AttemptsQuery): Promise<RecordPage> {
  const { period, figure = "ending", value, atLeast, after } = query;
  const range = rangeOf(query.range);
  const times = period ? { from: Date.parse(period), to: Date.parse(period) + unitMs[range.unit] } : range;
  const buckets =
    atLeast === undefined ? undefined : [0, ...timeBoundsMs].map((_from, index) => String(index + atLeast));
  const values = value ? [value] : buckets;
  const test = values ? Prisma.sql`= ANY(${values})` : Prisma.sql`IS NOT NULL`;
  const older = Prisma.sql`AND ("endedAt", id) < (SELECT "endedAt", id FROM "AttemptRecord" WHERE id = ${after}::uuid)`;
  const rows = await db().$queryRaw<(Omit<RecordPage["attempts"][number], "endedAt"> & { endedAt: Date })[]>`
    SELECT id, "endedAt", model, kind, status, reason, outcome, problem, "httpStatus", "terminalType", "responseId",
      "lastSeq", "providerSeq", characters, "firstDeltaMs", "silenceMs", "reusedCalls", "inputTokens", "outputTokens",
      estimated
    FROM (${recordsOf(query, times)}) r WHERE ${Prisma.raw(metrics[figure])} ${test} ${after ? older : Prisma.empty}
    ORDER BY "endedAt" DESC, id DESC LIMIT ${pageSize + 1}`;
  const attempts = rows.slice(0, pageSize).map((row) => ({ ...row, endedAt: row.endedAt.toISOString() }));
  return { attempts, more: rows.length > pageSize };
}

function ofModel({ model }: ReliabilityQuery): Prisma.Sql {
  return model ? Prisma.sql`AND model = ${model}` : Prisma.empty;
}

function recordsOf(query: ReliabilityQuery, times: Pick<Range, "from" | "to">): Prisma.Sql {
  const source = Prisma.raw(query.lab === "1" ? "staged" : "NOT staged");
  return Prisma.sql`SELECT * FROM "AttemptRecord" WHERE ${source} AND ${within("endedAt", times)} ${ofModel(query)}`;
}

/** A day's attempts, and staged ones, are few enough to count as they are. */
function readCells(query: ReliabilityQuery, range: Range): Promise<Cell[]> {
  const rolledUp = range.unit === "day" && query.lab === "0";
  const counts = rolledUp ? dailyMetrics() : countMetrics(recordsOf(query, range), range.unit);
  return db().$queryRaw<Cell[]>`
    SELECT day, model, json_agg(json_build_array(figure, value, attempts)) AS counts
    FROM (${counts}) c WHERE ${within("day", range)} ${ofModel(query)} GROUP BY day, model ORDER BY day, model`;
}

function summarise(cells: Cell[]): Summary {
  const buckets = (): number[] => Array(timeBoundsMs.length + 1).fill(0);
  const sum: Summary = {
    attempts: 0,
    turns: 0,
    turnsWhole: 0,
    turnsNeedingRecovery: 0,
    interruptedWithText: 0,
    empty: 0,
    continued: 0,
    recovered: 0,
    reusedCalls: 0,
    statuses: { completed: 0, incomplete: 0, interrupted: 0, failed_before_output: 0, cancelled: 0 },
    endings: {},
    firstDelta: buckets(),
    silence: buckets(),
  };
  for (const [figure, value, attempts] of cells.flatMap(({ counts }) => counts)) {
    if (figure === "ending") {
      sum.attempts += attempts;
      sum.statuses[value.split(":")[0] as FinalStatus] += attempts;
      sum.endings[value] = (sum.endings[value] ?? 0) + attempts;
      if (value === "completed:empty") sum.empty += attempts;
    } else if (figure === "turn") {
      if (value !== "recovered") sum.turns += attempts;
      if (value === "whole" || value === "recovered") sum.turnsWhole += attempts;
      if (value === "recovering") sum.turnsNeedingRecovery += attempts;
    } else if (figure === "firstDelta" || figure === "silence") {
      sum[figure][Number(value)] = (sum[figure][Number(value)] ?? 0) + attempts;
    } else sum[figure] += figure === "reusedCalls" ? attempts * Number(value) : attempts;
    if (figure === "continued" && value === "recovered") sum.recovered += attempts;
  }
  return sum;
}
