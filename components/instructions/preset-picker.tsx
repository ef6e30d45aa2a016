import { Settings2, SlidersHorizontal } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Menu, MenuChoices, MenuItem } from "@/components/ui/menu";
import type { Preset, PresetList } from "@/lib/instructions/schemas";

type PresetChoice = { presets: Preset[]; id?: string; current?: Preset; choose: (id: string) => void };

/** The preset picked here, else the one that the conversation last used, for as long as that exists. */
export function usePreset(lastUsed: string | null | undefined, chooseModel: (id: string) => void): PresetChoice {
  const { data } = useSWR<PresetList>("/api/presets");
  const [chosen, setChosen] = useState<string>();
  const presets = data?.presets ?? [];
  const wanted = chosen ?? lastUsed ?? undefined;
  const choose = (id: string): void => {
    setChosen(id);
    const model = presets.find((preset) => preset.id === id)?.model;
    if (model) chooseModel(model);
  };
  const current = presets.find(({ id }) => id === wanted);
  return { presets, id: data ? current?.id : wanted, current, choose };
}

export function PresetPicker({ presets, id, current, choose }: PresetChoice): ReactNode {
  const router = useRouter();
  const trigger = (
    <Button
      look="ghost"
      icon={SlidersHorizontal}
      aria-label={`Preset: ${current?.name ?? "none"}`}
      className={`min-w-0 px-2.5! *:first:shrink-0 ${current ? "shrink! bg-wash text-accent!" : ""}`}
    >
      <span className={current ? "truncate" : "max-sm:hidden"}>{current?.name ?? "Preset"}</span>
    </Button>
  );
  const choices = presets.map(({ id, name, shared, author }) => ({
    value: id,
    label: (
      <>
        <span className="truncate">{name}</span> {shared && <Badge>{author}</Badge>}
      </>
    ),
  }));
  return (
    <Menu trigger={trigger}>
      <MenuChoices
        label="Preset"
        value={id ?? ""}
        choices={[{ value: "", label: "None" }, ...choices]}
        onChange={choose}
      />
      <MenuItem icon={Settings2} onClick={() => router.push("/settings")}>
        Manage presets
      </MenuItem>
    </Menu>
  );
}
