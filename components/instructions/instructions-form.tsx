import { Check } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { TextArea } from "@/components/ui/field";
import { ErrorNote, Note } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";
import { request } from "@/lib/client";

type Props = { label: string; placeholder: string; saved: string; path: string; onSaved: () => Promise<unknown> };

export function InstructionsForm({ label, placeholder, saved, path, onSaved }: Props): ReactNode {
  const [edited, setEdited] = useState<string>();
  const task = useTask();
  const text = edited ?? saved;
  const changed = text.trim() !== saved;
  return (
    <form
      className="flex max-w-2xl flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        void task.run(() => request(path, { body: { text } }).then(onSaved));
      }}
    >
      <TextArea
        aria-label={label}
        placeholder={placeholder}
        value={text}
        onChange={(event) => setEdited(event.target.value)}
        className="max-h-96 min-h-28"
      />
      <div className="flex items-center gap-3">
        <Button type="submit" look="primary">
          Save
        </Button>
        {task.error && <ErrorNote>{task.error}</ErrorNote>}
        {edited !== undefined && !task.error && (
          <span role="status" className="text-[13px] text-muted">
            {changed ? "Not saved yet" : <Note icon={Check} tone="good" title="Saved" />}
          </span>
        )}
      </div>
    </form>
  );
}
