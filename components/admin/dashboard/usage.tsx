"use client";

import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import useSWR from "swr";
import { Loaded } from "@/components/ui/loaded";
import { Note } from "@/components/ui/note";
import { Section } from "@/components/ui/section";
import type { Usage } from "@/lib/usage/schemas";
import { BarChart } from "./bar-chart";
import { CsvLink, RangeSelect, useFilters } from "./filters";
import { compact, count, moneyIn, periodLabel } from "./format";
import { Stat } from "./stat";
import { UsageTables } from "./usage-tables";

export function UsageDashboard(): ReactNode {
  const [filters, change] = useFilters();
  const range = filters.get("range") ?? "30d";
  const query = new URLSearchParams({ range });
  const usage = useSWR<Usage, Error>(`/api/admin/usage?${query}`);
  return (
    <>
      <Section
        title="Usage"
        lead="Broken and stopped answers count, and so do deleted chats. Days are UTC."
        actions={
          <>
            <RangeSelect value={range} onChange={(range) => change({ range })} />
            <CsvLink href={`/api/admin/usage/csv?${query}`} />
          </>
        }
      >
        <Loaded from={usage}>{(data) => <Totals {...data} />}</Loaded>
      </Section>
      {usage.data && <UsageTables {...usage.data} />}
    </>
  );
}

function Totals({ total, days, models, people, currency }: Usage): ReactNode {
  const unpriced = models.filter((row) => row.unpriced > 0).map(({ model }) => model);
  const cost = moneyIn(currency);
  return (
    <>
      <div className="grid grid-cols-2 gap-4 lg:grid-cols-4">
        <Stat title="Cost" value={cost(total.cost)} detail="At the configured prices" />
        <Stat
          title="Tokens"
          value={compact(total.inputTokens + total.outputTokens)}
          detail={`${compact(total.inputTokens)} in, ${compact(total.outputTokens)} out`}
        />
        <Stat
          title="Attempts"
          value={count(total.attempts)}
          detail={`${count(total.estimated)} with estimated tokens`}
        />
        <Stat title="People" value={count(people.length)} detail="With at least one attempt" />
      </div>
      {unpriced.length > 0 && (
        <Note icon={CircleAlert} tone="caution" title="The cost is incomplete">
          There was no price for {unpriced.join(", ")}. Prices go under <code>pricing</code> in holdfast.yaml.
        </Note>
      )}
      {total.attempts > 0 && (
        <div className="grid gap-4 lg:grid-cols-2">
          <BarChart
            title="Cost by day"
            series={[{ name: "Cost", colour: "bg-accent/70" }]}
            format={cost}
            least={0.02}
            bars={days.map((day) => ({ label: periodLabel(day.start, "day"), values: [day.cost] }))}
          />
          <BarChart
            title="Tokens by day"
            series={[
              { name: "Input", colour: "bg-code-name/50" },
              { name: "Output", colour: "bg-code-name" },
            ]}
            format={count}
            formatShort={compact}
            bars={days.map((day) => ({
              label: periodLabel(day.start, "day"),
              values: [day.inputTokens, day.outputTokens],
            }))}
          />
        </div>
      )}
    </>
  );
}
