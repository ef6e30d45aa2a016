import { TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { ErrorNote, Note } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";
import { type Decision, decideToolCall } from "@/lib/client";
import type { Attempt, ToolCall } from "@/lib/protocol/attempt";
import { isApiError } from "@/lib/protocol/error";

const approval: [Decision, string][] = [
  ["approve", "Approve"],
  ["deny", "Deny"],
];
const settlement: [Decision, string][] = [
  ["happened", "It happened"],
  ["did_not_happen", "It did not happen"],
  ["rerun", "Run it again"],
];

type Props = { call: ToolCall; onChange: (attempt: Attempt) => void };

/** The buttons of a call that waits for approval, or whose outcome is unknown. */
export function ToolDecision({ call, onChange }: Props): ReactNode {
  const task = useTask();
  const [warning, setWarning] = useState<string>();
  const unknown = call.state === "unknown";

  async function decide(decision: Decision, anyway = false): Promise<void> {
    try {
      onChange(await decideToolCall(call.id, decision, { reruns: call.reruns, anyway }));
    } catch (error) {
      if (!isApiError(error) || error.code !== "later_call") throw error;
      setWarning(error.message);
    }
  }

  return (
    <footer className="flex flex-wrap items-center gap-2 bg-panel">
      <p className={`text-muted ${unknown ? "w-full" : "w-full sm:w-auto sm:flex-1"}`}>{question(call)}</p>
      {(unknown ? settlement : approval).map(([decision, label]) => (
        <Button
          key={decision}
          look={decision === "approve" ? "primary" : "outline"}
          disabled={task.busy || (decision === "rerun" && warning !== undefined)}
          onClick={() => task.run(() => decide(decision))}
        >
          {label}
        </Button>
      ))}
      {warning && (
        <>
          <Note role="alert" icon={TriangleAlert} tone="caution" title="Not run" className="w-full">
            {warning}
          </Note>
          <Button look="outline" disabled={task.busy} onClick={() => task.run(() => decide("rerun", true))}>
            Run it anyway
          </Button>
        </>
      )}
      {task.error && <ErrorNote className="w-full">{task.error}</ErrorNote>}
    </footer>
  );
}

function question({ state, earlier, reruns }: ToolCall): string {
  if (state !== "unknown") {
    if (earlier.length === 0) return "Nothing runs until you decide.";
    if (earlier.some((call) => call.state === "succeeded"))
      return "This may repeat the earlier call. Approve only if you want both.";
    return "The earlier call may have taken effect, and this one would then repeat it. Check before you approve.";
  }
  if (reruns === 0) return "The call started, but no result came back. Check whether it took effect, and say so here.";
  return `It was run again, and again no result came back. It may have taken effect ${reruns + 1} times. Check, and say so here.`;
}
