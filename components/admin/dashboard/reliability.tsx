"use client";

import { FlaskConical, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { Note } from "@/components/ui/note";
import { Section } from "@/components/ui/section";
import type { Reliability } from "@/lib/usage/schemas";
import { AttemptsDialog, type Open } from "./attempts-dialog";
import { CsvLink, RangeSelect, useFilters } from "./filters";
import { ReliabilityCharts } from "./reliability-charts";
import { ReliabilityTables } from "./reliability-tables";

export function ReliabilityDashboard(): ReactNode {
  const [filters, change] = useFilters();
  const [opened, setOpened] = useState<{ title: string; query: string }>();
  const lab = filters.get("lab") === "1";
  const model = filters.get("model");
  const view = { range: filters.get("range") ?? (lab ? "1h" : "7d"), lab: lab ? "1" : "0", ...(model && { model }) };
  const query = new URLSearchParams(view);
  const metrics = useSWR<Reliability, Error>(`/api/admin/reliability?${query}`, {
    refreshInterval: lab ? 3000 : 30_000,
  });
  const open: Open = (title, filter) =>
    setOpened({ title: lab ? `${title} (simulated)` : title, query: `${new URLSearchParams({ ...view, ...filter })}` });

  return (
    <>
      <Section
        title="Reliability"
        lead="Choose a metric or a bar to see the attempts behind it."
        actions={
          <>
            {model && (
              <Button
                icon={X}
                className="h-9"
                aria-label={`Show all models, not only ${model}`}
                onClick={() => change({ model: "" })}
              >
                <span className="max-w-48 truncate">{model}</span>
              </Button>
            )}
            <Select
              aria-label="Source"
              value={lab ? "1" : ""}
              onChange={({ target }) => change({ lab: target.value, model: "" })}
            >
              <option value="">Real chats</option>
              <option value="1">Lab and simulated</option>
            </Select>
            <RangeSelect withHours value={view.range} onChange={(range) => change({ range })} />
            <CsvLink href={`/api/admin/reliability/csv?${query}`} />
          </>
        }
      >
        {lab && (
          <Note icon={FlaskConical} tone="caution" title="Simulated" className="rounded-xl border bg-panel px-4 py-3">
            These failures were made on purpose in the Failure Lab, or by the simulated model. No real chat is among
            them.
          </Note>
        )}
        <Loaded from={metrics}>
          {(data) =>
            data.total.attempts > 0 ? (
              <ReliabilityCharts data={data} open={open} />
            ) : (
              <div className="flex flex-col items-center gap-2 rounded-xl border border-dashed px-6 py-16 text-center">
                <h3 className="font-medium">No {lab ? "lab run" : "attempt"} ended in this period</h3>
                <p className="max-w-md text-pretty text-muted text-sm">
                  {lab
                    ? "Run a few scenarios in the Failure Lab, or choose a longer period."
                    : "Each answer of a real model is counted here when it ends, so that you can see how often they break partway or come back empty. Send a message, or choose a longer period."}
                </p>
                {!lab && (
                  <Button icon={FlaskConical} className="mt-2" onClick={() => change({ lab: "1", model: "" })}>
                    Show lab runs
                  </Button>
                )}
              </div>
            )
          }
        </Loaded>
      </Section>
      {metrics.data && metrics.data.total.attempts > 0 && (
        <ReliabilityTables data={metrics.data} open={open} pickModel={(model) => change({ model })} />
      )}
      {opened && <AttemptsDialog {...opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
