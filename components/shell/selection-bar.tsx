import { Archive, FolderInput, Trash2, X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { IconButton } from "@/components/ui/button";
import { ErrorNote } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";
import { changeConversation } from "@/lib/client";
import { useShell } from "./context";

/** What can be done to the selected conversations together. */
export function SelectionBar({ ids }: { ids: string[] }): ReactNode {
  const { open, select } = useShell();
  const task = useTask();
  const done = useRef<HTMLButtonElement>(null);
  // The menu that began the selection is gone.
  useEffect(() => done.current?.focus(), []);
  const archive = async (): Promise<void> => {
    for (const id of ids) await changeConversation(id, { archived: true });
    select(null);
  };
  const disabled = ids.length === 0 || task.busy;
  return (
    <div className="border-t p-2">
      {task.error && <ErrorNote className="p-2">{task.error}</ErrorNote>}
      <div className="flex h-12 items-center gap-0.5 pl-2.5">
        <span role="status" className="mr-auto font-medium text-sm">
          {ids.length} selected
        </span>
        <IconButton
          label="Move selected"
          icon={FolderInput}
          disabled={disabled}
          onClick={() => open({ name: "move", ids })}
        />
        <IconButton label="Archive selected" icon={Archive} disabled={disabled} onClick={() => task.run(archive)} />
        <IconButton
          label="Delete selected"
          icon={Trash2}
          disabled={disabled}
          onClick={() => open({ name: "delete", ids })}
        />
        <IconButton ref={done} label="Stop selecting" icon={X} onClick={() => select(null)} />
      </div>
    </div>
  );
}
