import { type ComponentProps, memo, type ReactNode, useEffect, useEffectEvent } from "react";
import { useAttempt } from "@/lib/client";
import { joinParts } from "@/lib/markdown/seam";
import type { Attempt } from "@/lib/protocol/attempt";
import { isFinal } from "@/lib/protocol/status";
import { AttemptActions } from "./attempt-actions";
import { AttemptBody } from "./attempt-body";
import { Citations } from "./citations";
import { Receipt } from "./receipt";
import { StatusLines } from "./status-lines";

type Props = Pick<ComponentProps<typeof AttemptActions>, "latest" | "onFollowUp"> & {
  attempt: Attempt;
  /** The attempts that this one continues, and those on screen that continue it. */
  earlier?: Attempt[];
  later?: Attempt[];
  expectsJson?: boolean;
  /** It is a colleague's: there is nothing to follow, and nothing for the reader to do about it. */
  shared?: boolean;
  /** Gets each newer copy that is more than a delta, and should pass it back in. Without it, the view is read-only. */
  onChange?: (attempt: Attempt) => void;
};

/** One attempt, from any copy of it, followed live to its end. It keeps its DOM node through every status. */
export const AttemptView = memo(function AttemptView(props: Props): ReactNode {
  const { earlier, later, expectsJson = false, latest, shared, onChange, onFollowUp } = props;
  const { attempt, connection } = useAttempt(props.attempt, { follow: !shared });
  const { id, status, refusal } = attempt;

  const stage = [status, ...attempt.toolCalls.map(({ state, resolved, reruns }) => [state, resolved, reruns])].join();
  const report = useEffectEvent((_stage: string) => attempt !== props.attempt && onChange?.(attempt));
  useEffect(() => void report(stage), [stage]);

  const copied = [...(status === "completed" ? (earlier ?? []) : []), attempt].map(({ text }) => text);
  const copyText =
    expectsJson || copied.join("") + refusal === "" ? undefined : (): string => joinParts(copied) + refusal;
  return (
    <article aria-label="Answer" data-attempt={id} data-status={status} className="flex flex-col gap-3">
      <AttemptBody attempt={attempt} earlier={earlier} later={later} expectsJson={expectsJson} onChange={onChange} />
      <Citations sources={attempt.sources} />
      <Receipt attempt={attempt} />
      <StatusLines attempt={attempt} connection={connection} />
      {isFinal(status) ? (
        <AttemptActions
          attempt={attempt}
          firstId={earlier?.[0]?.id ?? id}
          copyText={copyText}
          latest={latest}
          onFollowUp={onFollowUp}
        />
      ) : (
        // As tall as the buttons that will replace it, so that nothing moves at the end.
        <div className="flex h-6 pointer-coarse:h-9 items-center">
          {status === "streaming" && <span className="size-2.5 animate-pulse rounded-full bg-accent" />}
        </div>
      )}
    </article>
  );
});
