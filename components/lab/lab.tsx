"use client";

import { Play, Scissors } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { ErrorNote } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";
import { request } from "@/lib/client";
import type { LabScenario } from "@/lib/lab/scenarios";
import type { ClientKind } from "@/lib/lab/schemas";
import { clients } from "./clients";
import { type Choices, Controls } from "./controls";
import { HoldfastPane } from "./holdfast-pane";
import { Instruments } from "./instruments";
import { Invitation, Narration } from "./overlays";
import { goTo, usePlace } from "./place";
import { Sidebar } from "./sidebar";
import { TourBar } from "./tour";
import { TypicalPane } from "./typical-pane";
import { startRun, useRun } from "./use-run";

const usual: Choices = { speed: "normal", positions: {} };

export function Lab({ scenarios, admin }: { scenarios: LabScenario[]; admin: boolean }): ReactNode {
  const place = usePlace();
  const [chosen, setChosen] = useState(usual);
  const { data, error, mutate } = useRun(place.run);
  const task = useTask();
  const scenario = scenarios.find(({ id }) => id === place.scenario) ?? (scenarios[0] as LabScenario);
  const run = data?.scenario === scenario.id ? data : undefined;
  const kinds = Object.keys(run?.screens ?? clients) as ClientKind[];
  const kind = kinds.find((known) => known === place.client) ?? kinds[0] ?? "careful";
  const refresh = (): void => void mutate();
  const flowing = run?.playing && run.wire.faultAt === null && !run.wire.endings;
  const problem = task.error ?? error?.message;

  const play = (): Promise<void> =>
    task.run(async () => {
      // The tour hides the controls, so it must not be played with them.
      const { speed, positions, model } = place.tour ? usual : chosen;
      const input = { speed, position: positions[scenario.id], model: scenario.simulatedOnly ? undefined : model };
      const id = await startRun({ scenario: scenario.id, ...input });
      // The person may have moved on meanwhile.
      if (new URLSearchParams(location.search).get("scenario") === place.scenario) goTo({ run: id });
    });
  const cut = (): Promise<void> => task.run(() => request(`/api/lab/runs/${run?.id}/cut`, { body: {} }));

  return (
    <div className="bg-panel lg:h-dvh">
      <div className={`flex h-full max-lg:flex-col ${place.tour ? "lab-tour" : ""}`}>
        {!place.tour && <Sidebar scenarios={scenarios} current={scenario} admin={admin} />}
        <main className="flex min-w-0 flex-1 flex-col gap-3 px-4 py-4 lg:overflow-y-auto lg:px-6">
          <header className="flex flex-wrap items-center gap-x-8 gap-y-3">
            <div className="min-w-0 flex-1 basis-80">
              <h1 className="font-semibold text-[28px] leading-9 tracking-tight">{scenario.title}</h1>
              <p className={`text-pretty text-muted ${place.tour ? "text-lg" : "text-[15px]"}`}>
                {scenario.description}
              </p>
            </div>
            {place.tour && <TourBar scenario={scenario.id} played={place.run !== null} onPlay={play} />}
            <div className="flex gap-2">
              {!place.tour && (
                <Button size="large" icon={Scissors} disabled={!flowing} onClick={cut}>
                  Cut it now
                </Button>
              )}
              <Button size="large" look="primary" icon={Play} className="w-28" disabled={task.busy} onClick={play}>
                Run
              </Button>
            </div>
          </header>
          {!place.tour && <Controls scenario={scenario} admin={admin} chosen={chosen} onChange={setChosen} />}
          {problem && <ErrorNote>{problem}</ErrorNote>}
          <div
            key={place.run}
            className="relative grid flex-1 gap-3 md:grid-cols-2 md:grid-rows-[auto_minmax(11rem,1fr)_auto] md:gap-y-0 md:max-lg:min-h-140"
          >
            <TypicalPane scenario={scenario} run={run} kind={kind} refresh={refresh} />
            <HoldfastPane scenario={scenario} run={run} kind={kind} refresh={refresh} />
            {!place.run && <Invitation tour={place.tour !== null} onPlay={play} />}
            {run?.playing && run.narration && <Narration>{run.narration}</Narration>}
          </div>
          <Instruments run={run} kind={kind} brief={place.tour !== null} />
        </main>
      </div>
    </div>
  );
}
