import { Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { AttachmentList } from "@/components/attachments/attachment-list";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Fold } from "@/components/ui/fold";
import { Loaded } from "@/components/ui/loaded";
import { Section } from "@/components/ui/section";
import { request } from "@/lib/client";
import type { Preset, PresetList } from "@/lib/instructions/schemas";
import { PresetForm } from "./preset-form";

export function Presets(): ReactNode {
  const list = useSWR<PresetList, Error>("/api/presets");
  /** A preset's id, or "new". */
  const [editing, setEditing] = useState<string>();
  const close = (): void => setEditing(undefined);
  const form = { onCancel: close, onSaved: () => list.mutate().then(close) };
  return (
    <div className="max-w-2xl">
      <Section
        title="Presets"
        lead="A system prompt, a model, tools and files under one name."
        actions={
          <Button icon={Plus} onClick={() => setEditing("new")}>
            New preset
          </Button>
        }
      >
        {editing === "new" && <PresetForm {...form} />}
        <Loaded from={list}>
          {({ presets }) =>
            presets.length === 0 && !editing ? (
              <p className="rounded-xl border border-dashed p-8 text-center text-muted text-sm">No presets yet.</p>
            ) : (
              <ul className="flex flex-col gap-3 empty:hidden">
                {presets.map((preset) => (
                  <li key={preset.id}>
                    {editing === preset.id ? (
                      <PresetForm preset={preset} {...form} />
                    ) : (
                      <PresetCard
                        preset={preset}
                        onEdit={() => setEditing(preset.id)}
                        onDeleted={() => list.mutate()}
                      />
                    )}
                  </li>
                ))}
              </ul>
            )
          }
        </Loaded>
      </Section>
    </div>
  );
}

type CardProps = { preset: Preset; onEdit: () => void; onDeleted: () => Promise<unknown> };

function PresetCard({ preset, onEdit, onDeleted }: CardProps): ReactNode {
  const { id, name, prompt, model, tools, files, shared, author, editable } = preset;
  const [deleting, setDeleting] = useState(false);
  return (
    <div className="rounded-xl border py-2.5 pr-2.5 pl-4">
      <div className="flex min-h-8 items-center gap-2">
        <h3 dir="auto" className="truncate font-medium text-sm">
          {name}
        </h3>
        {shared && <Badge>Shared by {author}</Badge>}
        {editable && (
          <span className="ml-auto flex">
            <IconButton label={`Edit ${name}`} icon={Pencil} onClick={onEdit} />
            <IconButton label={`Delete ${name}`} icon={Trash2} onClick={() => setDeleting(true)} />
          </span>
        )}
      </div>
      <p className="wrap-anywhere text-muted text-sm">
        {model ?? "Any model"} · {tools ? tools.join(", ") || "No tools" : "All tools"}
      </p>
      {prompt && (
        <Fold label="System prompt">
          <p dir="auto" className="wrap-anywhere whitespace-pre-wrap">
            {prompt}
          </p>
        </Fold>
      )}
      {files.length > 0 && (
        <Fold label={files.length === 1 ? "1 file" : `${files.length} files`}>
          <AttachmentList attachments={files} className="py-1 text-ink" />
        </Fold>
      )}
      {deleting && (
        <FormDialog
          title={`Delete “${name}”?`}
          lead={`${shared ? "The whole team loses it. " : ""}${files.length > 0 ? "Its files are deleted. " : ""}Conversations that used it are kept.`}
          submit="Delete"
          onSubmit={() => request(`/api/presets/${id}`, { method: "DELETE" }).then(onDeleted)}
          onClose={() => setDeleting(false)}
        />
      )}
    </div>
  );
}
