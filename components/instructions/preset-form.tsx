import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { FilePicker, FileTray } from "@/components/attachments/file-controls";
import { useFiles } from "@/components/attachments/use-files";
import { effortNames } from "@/components/chat/effort-picker";
import { Button } from "@/components/ui/button";
import { Checkbox, Field, Input, Select, TextArea } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { ErrorNote } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";
import { request } from "@/lib/client";
import type { Preset, PresetInput, ToolList } from "@/lib/instructions/schemas";
import { maxPresetFiles } from "@/lib/protocol/attachment-limits";
import type { Effort } from "@/lib/protocol/attempt";
import type { ModelList } from "@/lib/protocol/conversation";

type Fields = Omit<PresetInput, "files">;

const blank: Fields = {
  name: "",
  prompt: "",
  model: null,
  effort: null,
  temperature: null,
  tools: null,
  shared: false,
};

type Props = { preset?: Preset; onSaved: () => Promise<unknown>; onCancel: () => void };

export function PresetForm({ preset, onSaved, onCancel }: Props): ReactNode {
  const [input, setInput] = useState<Fields>(preset ?? blank);
  const { name, prompt, model, effort, temperature, tools, shared } = input;
  const change = (changes: Partial<Fields>): void => setInput({ ...input, ...changes });
  const models = useSWR<ModelList>("/api/models").data?.models ?? [];
  const picked = models.find(({ id }) => id === model);
  const task = useTask();
  const [files, setFiles] = useState(preset?.files ?? []);
  const attached = useFiles(files, setFiles, { max: maxPresetFiles });
  const save = (): Promise<unknown> => {
    const body = { name, prompt, model, effort, temperature, tools, shared, files: files.map(({ id }) => id) };
    return request(`/api/presets${preset ? `/${preset.id}` : ""}`, { body }).then(onSaved);
  };

  return (
    <form
      aria-label={preset ? `Edit ${preset.name}` : "New preset"}
      className="flex flex-col gap-4 rounded-xl border bg-panel p-4"
      onSubmit={(event) => {
        event.preventDefault();
        void task.run(save);
      }}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Name">
          <Input
            autoFocus
            required
            maxLength={80}
            value={name}
            onChange={({ target }) => change({ name: target.value })}
          />
        </Field>
        <Field label="Model">
          <Select value={model ?? ""} onChange={({ target }) => change({ model: target.value || null })}>
            <option value="">Whichever is picked</option>
            {model && !picked && <option>{model}</option>}
            {models.map(({ id, label, provider }) => (
              <option key={id} value={id}>
                {label ? `${label} (${provider})` : id}
              </option>
            ))}
          </Select>
        </Field>
        {(effort || picked?.takesEffort !== false) && (
          <Field label="Effort" hint="How long to think before answering.">
            <Select
              value={effort ?? ""}
              onChange={({ target }) => change({ effort: (target.value as Effort) || null })}
            >
              <option value="">Default</option>
              {Object.entries(effortNames).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </Select>
          </Field>
        )}
        <Field label="Temperature" hint="From 0, the most predictable, to 2. Many reasoning models take none.">
          <Input
            type="number"
            min={0}
            max={2}
            step="any"
            placeholder="Default"
            defaultValue={temperature ?? ""}
            onChange={({ target }) => change({ temperature: target.value === "" ? null : target.valueAsNumber })}
          />
        </Field>
      </div>
      <Field label="System prompt">
        <TextArea
          value={prompt}
          onChange={({ target }) => change({ prompt: target.value })}
          className="max-h-96 min-h-28"
        />
      </Field>
      <fieldset className="flex min-w-0 flex-col gap-1.5">
        <legend className="mb-1.5 font-medium text-sm">Files</legend>
        <FileTray {...attached} />
        <FilePicker labelled add={attached.add} />
      </fieldset>
      <Checkbox checked={tools !== null} onChange={() => change({ tools: tools ? null : [] })}>
        Offer only some tools, or none
      </Checkbox>
      {tools && <ToolChoice chosen={tools} onChange={(next) => change({ tools: next })} />}
      <Checkbox
        checked={shared}
        onChange={() => change({ shared: !shared })}
        hint="Everybody can then read its prompt and its files. Unsharing stops new reads, but passages that are already in somebody's conversation stay there."
      >
        Share with the team
      </Checkbox>
      <div className="flex flex-wrap items-center gap-2">
        <Button type="submit" look="primary" disabled={attached.uploading}>
          Save preset
        </Button>
        <Button onClick={onCancel}>Cancel</Button>
        {task.error && <ErrorNote>{task.error}</ErrorNote>}
      </div>
    </form>
  );
}

function ToolChoice({ chosen, onChange }: { chosen: string[]; onChange: (ids: string[]) => void }): ReactNode {
  // A tool whose server is unavailable stays in the list, and so in the preset.
  const [original] = useState(chosen);
  const toggle = (id: string): void =>
    onChange(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id]);
  return (
    <Loaded from={useSWR<ToolList, Error>("/api/tools")}>
      {({ tools }) => (
        <fieldset aria-label="Tools" className="-mt-2 flex max-h-60 min-w-0 flex-col gap-2 overflow-y-auto py-1 pl-6">
          {[...new Set([...tools.map(({ id }) => id), ...original])].map((id) => (
            <Checkbox key={id} checked={chosen.includes(id)} onChange={() => toggle(id)}>
              <span className="font-mono text-[13px]">{id}</span>
              <span className="flex-1 truncate text-muted">{tools.find((tool) => tool.id === id)?.description}</span>
            </Checkbox>
          ))}
          {tools.length === 0 && <p className="text-muted text-sm">No tools are on offer to you.</p>}
        </fieldset>
      )}
    </Loaded>
  );
}
