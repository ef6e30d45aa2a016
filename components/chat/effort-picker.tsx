import { Brain } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Menu, MenuChoices } from "@/components/ui/menu";
import type { Effort } from "@/lib/protocol/attempt";

export const effortNames: Record<Effort, string> = { low: "Low", medium: "Medium", high: "High" };

type Props = {
  effort: Effort | null;
  /** The preset's, which holds while the person chooses none. */
  usual: Effort | null;
  onChange: (effort: Effort | null) => void;
};

export function EffortPicker({ effort, usual, onChange }: Props): ReactNode {
  const current = effort ?? usual;
  const name = current ? effortNames[current] : "Default";
  const trigger = (
    <Button
      look="ghost"
      icon={Brain}
      aria-label={`Effort: ${name}`}
      className={`px-2.5! ${current ? "text-accent!" : ""}`}
    >
      <span className="max-sm:hidden">{current ? name : "Effort"}</span>
    </Button>
  );
  const choices = [
    { value: "", label: usual ? `The preset's (${effortNames[usual]})` : "Default" },
    ...Object.entries(effortNames).map(([value, label]) => ({ value, label })),
  ];
  return (
    <Menu trigger={trigger}>
      <MenuChoices
        label="How hard the model thinks"
        value={effort ?? ""}
        choices={choices}
        onChange={(value) => onChange((value as Effort) || null)}
      />
    </Menu>
  );
}
