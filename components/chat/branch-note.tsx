import { GitBranch } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ErrorNote, Note } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";

type Props = { back: string; onBack?: () => Promise<void>; children: ReactNode };

/** Says that the branch on screen is not the one that the person may expect, and leads back to that. */
export function BranchNote({ back, onBack, children }: Props): ReactNode {
  const task = useTask();
  return (
    <div className="mb-2 rounded-2xl bg-panel py-2 pr-2 pl-4">
      <div className="flex items-center justify-between gap-3">
        <Note role="status" icon={GitBranch}>
          {children}
        </Note>
        <Button disabled={!onBack} onClick={() => onBack && task.run(onBack)}>
          {back}
        </Button>
      </div>
      {task.error && <ErrorNote className="mt-1">{task.error}</ErrorNote>}
    </div>
  );
}
