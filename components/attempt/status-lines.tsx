import { CircleOff, LoaderCircle, RotateCw, WifiOff, Wrench } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Note } from "@/components/ui/note";
import type { WatchedAttempt } from "@/lib/client";
import type { Attempt, Diagnostics, Recovery } from "@/lib/protocol/attempt";
import { isFinal } from "@/lib/protocol/status";
import { endingLine } from "./ending";
import { Omissions } from "./omissions";
import { toolStage } from "./tool-stage";

/** The quiet lines under an attempt's text. */
export function StatusLines({ attempt, connection }: WatchedAttempt): ReactNode {
  const { status, diagnostics, toolCalls, recovery } = attempt;
  const { message, tries } = diagnostics;
  const ending = endingLine(attempt);
  const unfinished = isFinal(status) && status !== "completed";
  return (
    <div className="flex flex-col gap-1.5 empty:hidden" data-testid="status">
      {ending && (
        <Note icon={ending.icon} tone={ending.tone} title={ending.title}>
          {ending.cause}
          {unfinished && message && <q className="mt-0.5 line-clamp-4 block">{message}</q>}
        </Note>
      )}
      {unfinished && (toolCalls.length > 0 || (status === "interrupted" && !!diagnostics.toolsOffered)) && (
        <Note icon={Wrench}>{toolStage(attempt)}</Note>
      )}
      {status === "connecting" && connection === "connected" && <Waiting attempt={attempt} />}
      {!!tries?.length && <Note icon={RotateCw}>{triesInWords(tries, status === "connecting")}</Note>}
      <Omissions attempt={attempt} />
      {recovery?.state === "due" && <Due recovery={recovery} model={attempt.model} />}
      {recovery?.state === "gave_up" && (
        <Note icon={CircleOff} title="Automatic recovery gave up">
          {recovery.message}
        </Note>
      )}
      {connection === "reconnecting" && (
        <Note role="status" icon={WifiOff} title="Reconnecting">
          Everything above is saved.
        </Note>
      )}
      {connection === "refused" && (
        <Note role="status" icon={WifiOff} title="No longer following this answer">
          You were signed out, or the conversation was deleted.{" "}
          <a href={location.href} className="underline">
            Open it again
          </a>
        </Note>
      )}
    </div>
  );
}

/** Counts from a time, and is negative before it. Zero for the first second. */
function useSecondsSince(time: string): number {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setSeconds(Math.round((Date.now() - Date.parse(time)) / 1000)), 1000);
    return () => clearInterval(timer);
  }, [time]);
  return seconds;
}

function Due({ recovery, model }: { recovery: Extract<Recovery, { state: "due" }>; model: string }): ReactNode {
  const left = -useSecondsSince(recovery.at);
  const how = [left > 0 && `in ${left} s`, recovery.model !== model && `with ${recovery.model}`].filter(Boolean);
  const title = recovery.kind === "continue" ? "Continuing…" : "Trying again…";
  return (
    <Note icon={LoaderCircle} tone="good" title={title} className="tabular-nums">
      {how.length > 0 && how.join(", ")}
    </Note>
  );
}

function Waiting({ attempt }: { attempt: Attempt }): ReactNode {
  const seconds = useSecondsSince(attempt.createdAt);
  return (
    <Note icon={LoaderCircle} className="py-1 tabular-nums">
      Waiting for the model{seconds >= 5 && ` · ${seconds} s`}
    </Note>
  );
}

function triesInWords(tries: NonNullable<Diagnostics["tries"]>, waiting: boolean): string {
  const words = tries.map(({ problem, httpStatus, waitMs }, index) => {
    const cause = problem.replaceAll("_", " ") + (httpStatus ? `, HTTP ${httpStatus}` : "");
    const next = waiting && index === tries.length - 1 ? "trying again after" : "tried again after";
    return `Try ${index + 1} failed (${cause}); ${next} ${Number((waitMs / 1000).toFixed(1))} s.`;
  });
  return words.join(" ");
}
