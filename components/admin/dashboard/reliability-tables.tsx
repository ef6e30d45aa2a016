import type { ReactNode } from "react";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import type { FinalStatus } from "@/lib/protocol/status";
import type { Reliability } from "@/lib/usage/schemas";
import type { Open } from "./attempts-dialog";
import { count, quantile, share } from "./format";
import { statusSeries } from "./reliability-charts";
import { ShareBar } from "./share-bar";

type Props = { data: Reliability; open: Open; pickModel: (model: string) => void };

const link = "underline decoration-line underline-offset-4 hover:decoration-ink";

export function ReliabilityTables({ data: { total, models }, open, pickModel }: Props): ReactNode {
  const endings = Object.entries(total.endings)
    .sort(([, a], [, b]) => b - a)
    .map(([value, attempts]) => {
      const [status, reason] = value.split(":") as [FinalStatus, string];
      return { value, attempts, reason, ...statusSeries[status] };
    });
  return (
    <>
      <Section title="By model" lead="Choose a model to see its own charts. Times are 95th percentiles.">
        <Table
          label="By model"
          rows={models}
          keyOf={({ model }) => model}
          empty="No model has answered."
          columns={[
            {
              title: "Model",
              cell: ({ model }) => (
                <button type="button" className={link} onClick={() => pickModel(model)}>
                  {model}
                </button>
              ),
            },
            { title: "Attempts", numeric: true, cell: (row) => count(row.attempts) },
            {
              title: "Interrupted with text",
              numeric: true,
              cell: (row) => share(row.interruptedWithText, row.attempts),
            },
            { title: "Empty", numeric: true, cell: (row) => share(row.empty, row.attempts) },
            { title: "Recovered", numeric: true, cell: (row) => share(row.recovered, row.continued) },
            { title: "Calls reused", numeric: true, cell: (row) => count(row.reusedCalls) },
            { title: "First delta", numeric: true, cell: (row) => quantile(row.firstDelta, 0.95) },
            { title: "Last delta to end", numeric: true, cell: (row) => quantile(row.silence, 0.95) },
          ]}
        />
      </Section>
      <Section title="By status and reason">
        <Table
          label="By status and reason"
          rows={endings}
          keyOf={({ value }) => value}
          empty="No attempt has ended."
          columns={[
            { title: "Status", cell: ({ name }) => name },
            {
              title: "Reason",
              cell: ({ name, reason, value }) => (
                <button
                  type="button"
                  className={link}
                  onClick={() => open(`${name}: ${reason}`, { figure: "ending", value })}
                >
                  {reason.replaceAll("_", " ")}
                </button>
              ),
            },
            { title: "Attempts", numeric: true, cell: ({ attempts }) => count(attempts) },
            {
              title: "Share",
              numeric: true,
              cell: (row) => <ShareBar part={row.attempts} whole={total.attempts} colour={row.colour} />,
            },
          ]}
        />
      </Section>
    </>
  );
}
