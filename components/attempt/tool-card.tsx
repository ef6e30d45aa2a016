import { Ban, Check, CircleDashed, CircleHelp, Hand, LoaderCircle, type LucideIcon, Wrench, X } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ErrorNote, Note, type Tone } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";
import { type Decision, decideToolCall } from "@/lib/client/actions";
import type { Attempt, ToolCall } from "@/lib/protocol/attempt";
import { ToolValue } from "./tool-value";

type Label = [words: string, icon: LucideIcon, tone: Tone];

const labels: Record<ToolCall["state"], Label> = {
  requested: ["Asked for", CircleDashed, "plain"],
  started: ["Running", LoaderCircle, "plain"],
  succeeded: ["Done", Check, "good"],
  failed: ["Failed", X, "caution"],
  denied: ["Denied", Ban, "plain"],
  invalid: ["Invalid, not run", X, "caution"],
  abandoned: ["Not run", CircleDashed, "plain"],
  unknown: ["Outcome unknown", CircleHelp, "caution"],
};

const approval: [Decision, string][] = [
  ["approve", "Approve"],
  ["deny", "Deny"],
];
const settlement: [Decision, string][] = [
  ["happened", "It happened"],
  ["did_not_happen", "It did not happen"],
  ["rerun", "Run it again"],
];

type Props = { call: ToolCall; onChange?: (attempt: Attempt) => void };

export const ToolCard = memo(function ToolCard({ call, onChange }: Props): ReactNode {
  const task = useTask();
  const pending = call.state === "requested" && call.approval === "pending";
  const unknown = call.state === "unknown" && call.sideEffects;
  const [words, icon, tone] = labelOf(call, pending);
  return (
    <section
      aria-label={`Tool call ${call.name}`}
      className={`divide-y overflow-hidden rounded-xl border text-[13px] *:px-4 *:py-2.5 ${call.whole ? "" : "border-dashed"}`}
    >
      <header className="flex flex-wrap items-center gap-x-2 gap-y-1 bg-panel">
        <Wrench className="size-3.5 text-muted" />
        <span className="wrap-anywhere mr-auto font-medium font-mono">{call.name}</span>
        <Note icon={icon} tone={tone} title={words} />
      </header>
      {pending &&
        call.earlier.map((earlier) => (
          <ToolValue
            key={earlier.arguments}
            label={`Earlier call (${labels[earlier.state as ToolCall["state"]][0].toLowerCase()})`}
            value={earlier.arguments}
          />
        ))}
      <ToolValue label={pending && call.earlier.length > 0 ? "This call" : "Arguments"} value={call.arguments} />
      {call.result !== null && <ToolValue label="Result" value={call.result} />}
      {onChange && (pending || unknown) && (
        <footer className="flex flex-wrap items-center gap-2 bg-panel">
          <p className={`text-muted ${pending ? "min-w-48 flex-1" : "w-full"}`}>{question(call)}</p>
          {(pending ? approval : settlement).map(([decision, label]) => (
            <Button
              key={decision}
              look={decision === "approve" ? "primary" : "outline"}
              disabled={task.busy}
              onClick={() => task.run(() => decideToolCall(call.id, decision).then(onChange))}
            >
              {label}
            </Button>
          ))}
          {task.error && <ErrorNote className="w-full">{task.error}</ErrorNote>}
        </footer>
      )}
    </section>
  );
});

function labelOf(call: ToolCall, pending: boolean): Label {
  if (pending) return ["Needs your approval", Hand, "caution"];
  if (call.reused) return ["Reused from an earlier attempt, not run again", Check, "good"];
  if (!call.whole) return ["Incomplete draft, not run", CircleDashed, "caution"];
  return labels[call.state];
}

function question({ state, earlier }: ToolCall): string {
  if (state === "unknown")
    return "The call started, but no result came back. Check whether it took effect, and say so here.";
  if (earlier.length > 0) return "This may repeat the earlier call. Approve only if you want both.";
  return "Nothing runs until you decide.";
}
