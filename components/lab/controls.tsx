import type { ReactNode } from "react";
import useSWR from "swr";
import { Badge } from "@/components/ui/badge";
import { Select } from "@/components/ui/field";
import { request } from "@/lib/client";
import type { LabScenario } from "@/lib/lab/scenarios";
import type { NewRun } from "@/lib/lab/schemas";
import type { ModelList } from "@/lib/protocol/conversation";
import { Segmented } from "./segmented";

/** `positions` is by scenario. */
export type Choices = Pick<NewRun, "speed" | "model"> & { positions: Record<string, number> };

type Props = { scenario: LabScenario; admin: boolean; chosen: Choices; onChange: (chosen: Choices) => void };

const speeds = { slow: "Slow", normal: "Normal", fast: "Fast" };

export function Controls({ scenario, admin, chosen, onChange }: Props): ReactNode {
  const { data } = useSWR<ModelList>(admin && "/api/models", request);
  const real = (!scenario.simulatedOnly && data?.models.filter(({ simulated }) => !simulated)) || [];
  const position = chosen.positions[scenario.id] ?? scenario.fault?.position;
  return (
    <div className="flex min-h-8 flex-wrap items-center gap-x-6 gap-y-2 text-[13px] text-muted">
      <Segmented
        label="Speed"
        options={speeds}
        value={chosen.speed}
        onChange={(speed) => onChange({ ...chosen, speed })}
      />
      {scenario.words && (
        <label className="flex items-center gap-2.5 tabular-nums">
          Break after word
          <input
            type="range"
            min={1}
            max={scenario.words - 1}
            value={position}
            onChange={({ target }) =>
              onChange({ ...chosen, positions: { ...chosen.positions, [scenario.id]: target.valueAsNumber } })
            }
            className="w-36 accent-accent"
          />
          <span aria-hidden="true" className="font-medium text-ink">
            {position}
          </span>
        </label>
      )}
      <div className="flex min-w-0 items-center gap-2 md:ml-auto">
        {real.length === 0 ? (
          <Badge>Simulated model</Badge>
        ) : (
          <Select
            aria-label="Model"
            className="h-8! text-ink"
            value={chosen.model ?? ""}
            onChange={({ target }) => onChange({ ...chosen, model: target.value || undefined })}
          >
            <option value="">Simulated model</option>
            <optgroup label="Real, and counted as usage">
              {real.map(({ id }) => (
                <option key={id}>{id}</option>
              ))}
            </optgroup>
          </Select>
        )}
      </div>
    </div>
  );
}
