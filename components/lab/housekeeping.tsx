import { ChartColumn, Check, Eraser, LoaderCircle } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { ErrorNote, Note } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";
import { request } from "@/lib/client";
import type { LabScenario } from "@/lib/lab/scenarios";
import type { Run } from "@/lib/lab/schemas";
import { goTo } from "./place";
import { startRun } from "./use-run";

const lanes = 6;

export function Housekeeping({ scenarios, admin }: { scenarios: LabScenario[]; admin: boolean }): ReactNode {
  const task = useTask();
  const [played, setPlayed] = useState<number | "cleared">();

  async function fill(): Promise<void> {
    const waiting = [...scenarios];
    let done = 0;
    setPlayed(0);
    const lane = async (): Promise<void> => {
      for (let next = waiting.shift(); next; next = waiting.shift()) {
        await playUnseen(next.id);
        setPlayed(++done);
      }
    };
    await Promise.all(Array.from({ length: lanes }, lane));
  }

  async function reset(): Promise<void> {
    setPlayed(undefined);
    goTo({ run: null });
    await request("/api/lab/reset", { body: {} });
    setPlayed("cleared");
  }

  return (
    <div className="flex flex-col gap-1 p-2 lg:border-t">
      <div role="status" className="px-3 pt-1 empty:hidden">
        {played === "cleared" && <Note icon={Check}>Your runs and their invoices are gone.</Note>}
        {typeof played === "number" && (
          <Note icon={task.busy ? LoaderCircle : Check}>
            {played} of {scenarios.length} simulated runs.{" "}
            <a href="/admin?lab=1" className="font-medium text-accent underline" hidden={task.busy}>
              Open the dashboard
            </a>
          </Note>
        )}
      </div>
      {task.error && <ErrorNote className="px-3">{task.error}</ErrorNote>}
      <div className="flex justify-between">
        {admin && (
          <Button
            look="ghost"
            icon={ChartColumn}
            className="px-2.5!"
            disabled={task.busy}
            onClick={() => task.run(fill)}
          >
            Fill the dashboard
          </Button>
        )}
        <Button look="ghost" icon={Eraser} className="px-2.5!" disabled={task.busy} onClick={() => task.run(reset)}>
          Reset
        </Button>
      </div>
    </div>
  );
}

/** Plays a scenario to its end and, as a person would, continues an answer that was interrupted. */
async function playUnseen(scenario: string): Promise<void> {
  const path = `/api/lab/runs/${await startRun({ scenario, speed: "fast" })}`;
  async function settled(): Promise<Run> {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, 300));
      const run = await request<Run>(path);
      if (!run.playing && !run.row?.live) return run;
    }
  }
  const { row } = await settled();
  if (row?.status !== "interrupted") return;
  await request(`/api/attempts/${row.id}/continue`, { body: {} });
  await settled();
}
