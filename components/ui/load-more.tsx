import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { Button } from "./button";
import { ErrorNote } from "./note";
import { useTask } from "./use-task";

/** Loads the next page when it scrolls into view, or is pressed. Give it the cursor as its key. */
export function LoadMore({ label, load }: { label: string; load: () => Promise<unknown> }): ReactNode {
  const task = useTask();
  const button = useRef<HTMLButtonElement>(null);
  const onSeen = useEffectEvent(() => task.run(load));
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && onSeen());
    if (button.current) observer.observe(button.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div className="flex flex-col items-center py-2 [overflow-anchor:none]">
      <Button ref={button} look="ghost" onClick={() => task.run(load)}>
        {task.busy ? "Loading…" : label}
      </Button>
      {task.error && <ErrorNote>{task.error}</ErrorNote>}
    </div>
  );
}
