import type { ReactNode } from "react";
import type { FinalStatus } from "@/lib/protocol/status";
import { timeBoundsMs } from "@/lib/telemetry/time-bounds";
import type { Reliability, Summary } from "@/lib/usage/schemas";
import type { Open } from "./attempts-dialog";
import { type Bar, BarChart, type Series } from "./bar-chart";
import { bucketLabel, compact, count, percent, periodLabel, quantile, share } from "./format";
import { Stat } from "./stat";

/** From the bottom of a bar up: the failures are small, and easier to compare on the axis. */
export const statusSeries: Record<FinalStatus, Series> = {
  interrupted: { name: "Interrupted", colour: "bg-caution/80" },
  failed_before_output: { name: "Failed before output", colour: "bg-danger" },
  incomplete: { name: "Incomplete", colour: "bg-code-name" },
  cancelled: { name: "Cancelled", colour: "bg-muted/50" },
  completed: { name: "Completed", colour: "bg-accent/40" },
};

const interrupted = {
  name: "Interrupted with text",
  colour: "bg-caution/80",
  filter: { figure: "interruptedWithText" },
} as const;
const empty = {
  name: "Completed but empty",
  colour: "bg-code-keyword/70",
  filter: { figure: "ending", value: "completed:empty" },
} as const;

const slowBucket = timeBoundsMs.indexOf(5000) + 1;
const sum = (counts: number[]): number => counts.reduce((a, b) => a + b);

function shareOf(part: number, whole: number): Omit<Bar, "label"> {
  return { values: [part && part / whole], note: `${count(part)} of ${count(whole)}` };
}

export function ReliabilityCharts({ data, open }: { data: Reliability; open: Open }): ReactNode {
  const { total, unit } = data;
  const overTime = (name: string, filter: Parameters<Open>[1], read: (period: Summary) => Omit<Bar, "label">): Bar[] =>
    data.periods.map((period) => {
      const label = periodLabel(period.start, unit);
      return { label, ...read(period), open: () => open(`${name}, ${label}`, { ...filter, period: period.start }) };
    });
  const shareChart = (
    series: typeof interrupted | typeof empty,
    key: "interruptedWithText" | "empty",
    lead: string,
  ): ReactNode => (
    <BarChart
      title={series.name}
      lead={lead}
      series={[series]}
      format={percent}
      least={0.01}
      bars={overTime(series.name, series.filter, (period) => shareOf(period[key], period.attempts))}
    />
  );
  const timeChart = (title: string, figure: "firstDelta" | "silence"): ReactNode => (
    <BarChart
      title={title}
      lead={`Median ${quantile(total[figure], 0.5)}, 95th percentile ${quantile(total[figure], 0.95)}`}
      series={[{ name: "Attempts", colour: "bg-accent/70" }]}
      format={count}
      formatShort={compact}
      bars={total[figure].map((attempts, index) => ({
        label: bucketLabel(index),
        values: [attempts],
        open: () => open(`${title} ${bucketLabel(index)}`, { figure, value: String(index) }),
      }))}
    />
  );
  const slowChart = (title: string, figure: "firstDelta" | "silence"): ReactNode => (
    <BarChart
      title={title}
      lead="The share that took 5 s or more"
      series={[{ name: "5 s or more", colour: "bg-accent/70" }]}
      format={percent}
      least={0.01}
      bars={overTime(title, { figure, atLeast: String(slowBucket) }, ({ [figure]: buckets }) =>
        shareOf(sum(buckets.slice(slowBucket)), sum(buckets)),
      )}
    />
  );

  return (
    <>
      <div className="grid grid-cols-2 gap-4 lg:grid-cols-3">
        <Stat
          title={interrupted.name}
          value={share(total.interruptedWithText, total.attempts)}
          detail={`${count(total.interruptedWithText)} of ${count(total.attempts)} attempts`}
          open={() => open(interrupted.name, interrupted.filter)}
        />
        <Stat
          title={empty.name}
          value={share(total.empty, total.attempts)}
          detail={`${count(total.empty)} of ${count(total.attempts)} attempts`}
          open={() => open(empty.name, empty.filter)}
        />
        <Stat
          title="Turns that ended whole"
          value={share(total.turnsWhole, total.turns)}
          detail={`${count(total.turnsWhole)} of ${count(total.turns)}, with no click`}
          open={() => open("Turns", { figure: "turn" })}
        />
        <Stat
          title="Turns that needed recovery"
          value={count(total.turnsNeedingRecovery)}
          detail="Each break is still counted as one"
          open={() => open("Breaks that led to a recovery", { figure: "turn", value: "recovering" })}
        />
        <Stat
          title="Recovered by Continue"
          value={share(total.recovered, total.continued)}
          detail={`${count(total.recovered)} of ${count(total.continued)} tries`}
          open={() => open("Continuations", { figure: "continued" })}
        />
        <Stat
          title="Tool calls reused"
          value={count(total.reusedCalls)}
          detail="Not run a second time"
          open={() => open("Attempts that reused a tool call", { figure: "reusedCalls" })}
        />
      </div>
      <div className="grid gap-4 lg:grid-cols-2">
        {shareChart(interrupted, "interruptedWithText", "The answer broke partway, and its text was kept")}
        {shareChart(empty, "empty", "The provider reported success, and sent nothing")}
      </div>
      <BarChart
        title="Attempts by status"
        series={Object.values(statusSeries)}
        format={count}
        formatShort={compact}
        bars={overTime("Attempts", {}, ({ statuses }) => ({
          values: Object.keys(statusSeries).map((status) => statuses[status as FinalStatus]),
        }))}
      />
      <div className="grid gap-4 lg:grid-cols-2">
        {timeChart("Time to first delta", "firstDelta")}
        {timeChart("Last delta to end", "silence")}
        {slowChart("Slow first deltas", "firstDelta")}
        {slowChart("Long silences before the end", "silence")}
      </div>
    </>
  );
}
