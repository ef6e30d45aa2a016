import { Fragment, type ReactNode, useMemo } from "react";
import { leadInAfter } from "@/components/markdown/lead-in";
import { Markdown, type Progress } from "@/components/markdown/markdown";
import { Fold } from "@/components/ui/fold";
import type { Attempt } from "@/lib/protocol/attempt";
import { isFinal } from "@/lib/protocol/status";
import { FileCall, isQuietFileCall } from "./file-call";
import { StructuredAnswer } from "./structured-answer";
import { ToolCard } from "./tool-card";

type Props = {
  attempt: Attempt;
  /** The text of the attempts that this one continues. */
  before: string;
  expectsJson: boolean;
  onChange?: (attempt: Attempt) => void;
};

/** What the model produced: reasoning, then text with each tool call in its place. */
export function AttemptBody({ attempt, before, expectsJson, onChange }: Props): ReactNode {
  const { status, text, reasoning, refusal, toolCalls } = attempt;
  const leadIn = useMemo(() => leadInAfter(before), [before]);
  const progress: Progress = !isFinal(status) ? "growing" : status === "completed" ? "whole" : "cut";
  const thinking = progress === "growing" && text === "" && refusal === "" && toolCalls.length === 0;

  // Each part is the text up to a call, and the call. The last has no call.
  const parts = [...toolCalls, undefined].map((call, index) => {
    const start = toolCalls[index - 1]?.textOffset ?? 0;
    const part = text.slice(start, call?.textOffset);
    return (
      <Fragment key={toolCalls[index - 1]?.id ?? "start"}>
        {part !== "" &&
          (expectsJson && !call ? (
            <StructuredAnswer attempt={attempt} text={part} />
          ) : (
            <Markdown text={start === 0 ? leadIn(part) + part : part} progress={call ? "whole" : progress} />
          ))}
        {call && (isQuietFileCall(call) ? <FileCall call={call} /> : <ToolCard call={call} onChange={onChange} />)}
      </Fragment>
    );
  });

  return (
    <>
      {reasoning !== "" && (
        <Fold label={thinking ? <span className="animate-pulse">Thinking</span> : "Reasoning"}>
          <Markdown text={reasoning} progress={progress} />
        </Fold>
      )}
      <div className="flex flex-col gap-3.5 empty:hidden" data-testid="answer">
        {parts}
        {refusal !== "" && <Markdown text={refusal} progress={progress} />}
      </div>
    </>
  );
}
