import { GitBranch } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ErrorNote, Note } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";

/** Says that the branch on screen is not the conversation's current one. */
export function ViewingNote({ onBack }: { onBack: () => Promise<void> }): ReactNode {
  const task = useTask();
  return (
    <div className="mb-2 rounded-2xl bg-panel py-2 pr-2 pl-4">
      <div className="flex items-center justify-between gap-3">
        <Note role="status" icon={GitBranch}>
          Viewing another branch. <span className="max-sm:sr-only">Sending a message continues it.</span>
        </Note>
        <Button onClick={() => task.run(onBack)}>Back to current</Button>
      </div>
      {task.error && <ErrorNote className="mt-1">{task.error}</ErrorNote>}
    </div>
  );
}
