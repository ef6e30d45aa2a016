import { Fragment, type ReactNode, useMemo } from "react";
import { Markdown, type Progress } from "@/components/markdown/markdown";
import { Fold } from "@/components/ui/fold";
import { joinParts } from "@/lib/markdown/seam";
import type { Attempt } from "@/lib/protocol/attempt";
import { answerParts } from "@/lib/protocol/branch";
import { isFinal } from "@/lib/protocol/status";
import { FileCall, isQuietFileCall } from "./file-call";
import { StructuredAnswer } from "./structured-answer";
import { ToolCard } from "./tool-card";

type Props = {
  attempt: Attempt;
  earlier?: Attempt[];
  later?: Attempt[];
  expectsJson: boolean;
  onChange?: (attempt: Attempt) => void;
};

/** What the model produced: reasoning, then text with each tool call in its place. */
export function AttemptBody({ attempt, earlier, later, expectsJson, onChange }: Props): ReactNode {
  const { text, reasoning, refusal, toolCalls } = attempt;
  const before = useMemo(
    () => joinParts(answerParts((earlier ?? []).map(({ text, toolCalls }) => ({ text, calls: toolCalls })))),
    [earlier],
  );
  const after = useMemo(() => later && textsUpToCall(later), [later]);
  const progress = progressOf(attempt);
  const thinking = progress === "growing" && text === "" && refusal === "" && toolCalls.length === 0;

  // Each part is the text up to a call, and the call. The last has no call.
  const parts = [...toolCalls, undefined].map((call, index) => {
    const start = toolCalls[index - 1]?.textOffset ?? 0;
    const part = text.slice(start, call?.textOffset);
    return (
      <Fragment key={toolCalls[index - 1]?.id ?? "start"}>
        {expectsJson && !call ? (
          <StructuredAnswer attempt={attempt} text={part} goesOn={later !== undefined} />
        ) : (
          part !== "" && (
            <Markdown
              text={part}
              before={index === 0 ? before : ""}
              after={call ? undefined : after}
              progress={call ? "whole" : progressOf(later?.at(-1) ?? attempt)}
            />
          )
        )}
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

function progressOf({ status }: Attempt): Progress {
  return !isFinal(status) ? "growing" : status === "completed" ? "whole" : "cut";
}

function textsUpToCall(attempts: Attempt[]): string[] {
  const end = attempts.findIndex(({ toolCalls }) => toolCalls.length > 0) + 1 || undefined;
  return attempts.slice(0, end).map(({ text, toolCalls }) => text.slice(0, toolCalls[0]?.textOffset));
}
