import { Ban, Check, CircleDashed, CircleHelp, Hand, LoaderCircle, type LucideIcon, Wrench, X } from "lucide-react";
import { Fragment, memo, type ReactNode } from "react";
import { Note, type Tone } from "@/components/ui/note";
import type { Attempt, ToolCall } from "@/lib/protocol/attempt";
import { isInDoubt } from "@/lib/protocol/verdict";
import { ToolDecision } from "./tool-decision";
import { ToolFields, ToolValue } from "./tool-value";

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

type Props = { call: ToolCall; onChange?: (attempt: Attempt) => void };

export const ToolCard = memo(function ToolCard({ call, onChange }: Props): ReactNode {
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
        {call.title && <span className="wrap-anywhere font-medium">{call.title}</span>}
        <span className={`wrap-anywhere mr-auto font-mono ${call.title ? "text-muted text-xs" : "font-medium"}`}>
          {call.name}
        </span>
        <Note icon={icon} tone={tone} title={words} />
      </header>
      {pending &&
        call.earlier.map(({ arguments: args, state, result }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the list never changes, and two calls can be alike
          <Fragment key={index}>
            <ToolFields label={`Earlier call (${labels[state as ToolCall["state"]][0].toLowerCase()})`} value={args} />
            {state === "failed" && result && <ToolValue label="Its error" value={result} />}
          </Fragment>
        ))}
      {pending ? (
        <ToolFields label={call.earlier.length > 0 ? "This call" : "Arguments"} value={call.arguments} />
      ) : (
        <ToolValue label="Arguments" value={call.arguments} />
      )}
      {call.result !== null && !call.resolved && (
        <ToolValue label={call.state === "failed" ? "Error" : "Result"} value={call.result} />
      )}
      {onChange && (pending || unknown) && <ToolDecision key={call.reruns} call={call} onChange={onChange} />}
    </section>
  );
});

function labelOf(call: ToolCall, pending: boolean): Label {
  if (pending) return ["Needs your approval", Hand, "caution"];
  if (call.state === "requested" && call.approval === "granted") return ["Approved", Check, "plain"];
  if (call.reused) return ["Reused from an earlier attempt, not run again", Check, "good"];
  if (!call.whole) return ["Incomplete draft, not run", CircleDashed, "caution"];
  if (call.resolved)
    return call.state === "succeeded" ? ["Marked as done", Check, "good"] : ["Marked as not done", X, "plain"];

  const [words, icon, tone] = labels[call.state];
  const doubt = call.state === "failed" && isInDoubt(call) ? ", but may have taken effect" : "";
  const runs = call.reruns > 0 ? ` (sent ${call.reruns + 1} times)` : "";
  return [words + doubt + runs, icon, tone];
}
