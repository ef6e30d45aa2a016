import { Check, CircleStop, MessageSquare, RotateCw, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { CodeBlock } from "@/components/markdown/code-block";
import { Markdown } from "@/components/markdown/markdown";
import { Button } from "@/components/ui/button";
import { ErrorNote, Note } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";
import { request } from "@/lib/client";
import type { Screen } from "@/lib/lab/schemas";
import { clients } from "./clients";
import { Pane, type PaneProps } from "./pane";
import { goTo } from "./place";
import { Scorecard } from "./scorecard";
import { Segmented } from "./segmented";

const kinds = { careful: clients.careful.choice, erasing: clients.erasing.choice, trusting: clients.trusting.choice };

export function TypicalPane({ scenario, run, kind, refresh }: PaneProps): ReactNode {
  const task = useTask();
  const screen = run?.screens[kind];
  const retry = (): Promise<void> =>
    task.run(() => request(`/api/lab/runs/${run?.id}/retry`, { body: { client: kind } }).then(refresh));
  return (
    <Pane
      name={clients[kind].name}
      logo={<MessageSquare className="size-6 rounded-[7px] bg-muted p-1.25 text-canvas" />}
      rule={clients[kind].rule}
      question={scenario.question}
      options={
        <Segmented label="Kind of client" options={kinds} value={kind} onChange={(client) => goTo({ client })} />
      }
      verdict={<Scorecard run={run} side={kind} judgement={run?.verdicts?.[kind].typical} />}
    >
      {screen && <Answer key={kind + screen.retries} screen={screen} json={scenario.schema !== undefined} />}
      {screen && screen.status !== "streaming" && run.simulated && (
        <Button icon={RotateCw} className="self-start" disabled={run.playing || task.busy} onClick={retry}>
          Retry
        </Button>
      )}
      {screen?.erased && (
        <Gone caption="A moment ago, this was on the screen. Only the lab still has it." text={screen.erased} />
      )}
      {screen?.judged && (
        <Gone
          caption={`Before Retry, it showed ${gone(screen.judged)}`}
          text={screen.judged.erased || screen.judged.text}
        />
      )}
      {task.error && <ErrorNote>{task.error}</ErrorNote>}
    </Pane>
  );
}

function Answer({ screen: { text, refusal, status }, json }: { screen: Screen; json: boolean }): ReactNode {
  const words = text + refusal;
  return (
    <article aria-label="Answer" data-status={status} className="flex flex-col gap-3">
      <div data-testid="answer" className="empty:hidden">
        {words !== "" &&
          (json ? (
            <CodeBlock code={words} language="json" />
          ) : (
            <Markdown text={words} progress={status === "streaming" ? "growing" : "whole"} />
          ))}
      </div>
      {status === "streaming" && <span className="my-1.5 size-2.5 animate-pulse rounded-full bg-muted" />}
      {status === "finished" && <Note icon={Check} title="Finished" />}
      {status === "early" && <Note icon={TriangleAlert} title="Ended early" />}
      {status === "stopped" && <Note icon={CircleStop} title="Stopped" />}
      {status === "error" && (
        <p className="flex items-center gap-3 rounded-xl border border-danger/30 bg-danger/8 px-4 py-3 text-danger">
          <TriangleAlert className="size-5 shrink-0" /> Something went wrong. Please try again.
        </p>
      )}
    </article>
  );
}

function gone({ status, erased }: NonNullable<Screen["judged"]>): string {
  if (erased) return "an error in place of this.";
  return status === "error" ? "this, and an error." : `this as ${status === "early" ? "ended early" : status}.`;
}

/** The lab's note, which the client's own user would not get. */
function Gone({ caption, text }: { caption: string; text: string }): ReactNode {
  return (
    <figure className="mt-1 rounded-xl border border-muted/40 border-dashed px-4 py-3 text-muted">
      <figcaption className="mb-1 font-medium text-xs">{caption}</figcaption>
      <del className="line-clamp-4 text-[15px] decoration-danger/70 [@media(height<820px)]:line-clamp-1">
        {text.replace(/\*\*|```\w*/g, "")}
      </del>
    </figure>
  );
}
