import { Braces, Settings2, SlidersHorizontal, TriangleAlert, X } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Menu, MenuChoices, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { Note } from "@/components/ui/note";
import { useDraft, writeDraft } from "./drafts";
import type { Choices } from "./use-choices";

/** What few messages need: a preset, or a JSON Schema. */
export function OptionsMenu({ presets, presetId, pick, draftName }: Choices & { draftName: string }): ReactNode {
  const router = useRouter();
  const draft = useDraft(draftName);
  const choices = presets.map(({ id, name, shared, author }) => ({
    value: id,
    label: (
      <>
        <span className="truncate">{name}</span> {shared && <Badge>{author}</Badge>}
      </>
    ),
  }));
  return (
    <Menu trigger={<IconButton label="Presets and options" icon={SlidersHorizontal} />}>
      {presets.length > 0 && (
        <>
          <MenuChoices
            label="Preset"
            value={presetId ?? ""}
            choices={[{ value: "", label: "None" }, ...choices]}
            onChange={(id) => pick({ presetId: id || null })}
          />
          <MenuSeparator />
        </>
      )}
      <MenuItem icon={Settings2} onClick={() => router.push("/settings")}>
        Manage presets
      </MenuItem>
      <MenuItem
        icon={Braces}
        onClick={() => writeDraft(draftName, { ...draft, schema: draft.schema === null ? "" : null })}
      >
        {draft.schema === null ? "Ask for JSON, with a schema" : "Remove the JSON Schema"}
      </MenuItem>
    </Menu>
  );
}

/** On a line of its own, so that on a phone it leaves the model's name its room. */
export function PresetLine({ preset, presetGone, pick }: Choices): ReactNode {
  if (!preset && !presetGone) return null;
  return (
    <div className="flex items-center justify-between gap-2 rounded-t-3xl border-b py-0.5 pr-2.5 pl-5">
      {preset ? (
        <Note icon={SlidersHorizontal} tone="good" title={preset.name} data-testid="preset" />
      ) : (
        <Note role="status" icon={TriangleAlert} tone="caution" className="py-1.5">
          This conversation's preset was deleted, or is no longer shared. Answers now come without it.
        </Note>
      )}
      <IconButton label="Go on without a preset" icon={X} onClick={() => pick({ presetId: null })} />
    </div>
  );
}
