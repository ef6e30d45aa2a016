import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "./button";
import { ErrorNote } from "./note";
import { useTask } from "./use-task";

type Props = { noun: string; ids: string[]; currentId: string; onMove?: (id: string) => Promise<void> };

/** Steps through versions of one thing. Its buttons are never `disabled`, which would drop the keyboard's focus. */
export function Pager({ noun, ids, currentId, onMove }: Props): ReactNode {
  const task = useTask();
  const at = ids.indexOf(currentId);
  if (ids.length < 2 || at < 0) return null;
  const step = (label: string, icon: typeof ChevronLeft, id: string | undefined): ReactNode => (
    <IconButton
      label={`${label} ${noun}`}
      icon={icon}
      aria-disabled={!id || !onMove}
      onClick={() => id && onMove && task.run(() => onMove(id))}
      className="aria-disabled:cursor-default! aria-disabled:bg-transparent aria-disabled:opacity-40"
    />
  );
  return (
    <div className="flex items-center text-[13px] text-muted tabular-nums">
      {step("Previous", ChevronLeft, ids[at - 1])}
      <span aria-live="polite" aria-atomic="true">
        <span className="sr-only">{noun} </span>
        {at + 1} / {ids.length}
      </span>
      {step("Next", ChevronRight, ids[at + 1])}
      {task.error && <ErrorNote>{task.error}</ErrorNote>}
    </div>
  );
}
