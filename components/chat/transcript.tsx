import { ArrowDown } from "lucide-react";
import { type ComponentProps, memo, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { AttachmentList } from "@/components/attachments/attachment-list";
import { AttemptList } from "@/components/attempt/attempt-list";
import { CodeBlock } from "@/components/markdown/code-block";
import { IconButton } from "@/components/ui/button";
import { Fold } from "@/components/ui/fold";
import { LoadMore } from "@/components/ui/load-more";
import type { ConversationState } from "@/lib/client/conversation-store";
import type { Turn } from "@/lib/protocol/conversation";
import { useFollowBottom } from "./use-follow-bottom";

type TurnProps = ComponentProps<typeof AttemptList>;
type Props = Pick<TurnProps, "onChange" | "onFollowUp"> & {
  conversation: ConversationState;
  loadOlder: () => Promise<void>;
};

export function Transcript({ conversation: { turns, nextCursor }, loadOlder, ...handlers }: Props): ReactNode {
  const { scroller, away, toBottom } = useFollowBottom();
  const last = turns.at(-1);
  const [firstOnOpening] = useState(turns[0]?.id);
  const [lastOnOpening] = useState(last?.id);

  const currentAttemptId = last?.currentAttemptId;
  useLayoutEffect(() => void (currentAttemptId && toBottom()), [currentAttemptId, toBottom]);

  // Browsers do not hold the reader's place when content is added at the very top.
  const fromBottom = useRef(0);
  const firstId = turns[0]?.id;
  useLayoutEffect(() => {
    if (firstId && fromBottom.current)
      scroller.current?.scrollTo({ top: scroller.current.scrollHeight - fromBottom.current });
  }, [firstId, scroller]);
  const remember = (): void => {
    if (scroller.current) fromBottom.current = scroller.current.scrollHeight - scroller.current.scrollTop;
  };

  return (
    <div className="relative min-h-0 flex-1">
      <div
        ref={scroller}
        onScroll={remember}
        data-testid="transcript"
        className="h-full overflow-y-auto [container-type:size] [scrollbar-gutter:stable_both-edges]"
      >
        <div className="mx-auto max-w-200">
          {nextCursor && <LoadMore key={nextCursor} label="Earlier turns" load={loadOlder} />}
          {inGroups(turns, firstOnOpening).map(([key, group]) => (
            <div
              key={key}
              className={`[contain-intrinsic-height:auto_2400px] ${group.at(-1) === last ? "" : "[content-visibility:auto]"}`}
            >
              {group.map((turn) => (
                <TurnView
                  key={turn.id}
                  turn={turn}
                  latest={turn === last}
                  fillsView={turn === last && turn.id !== lastOnOpening}
                  {...handlers}
                />
              ))}
            </div>
          ))}
        </div>
      </div>
      <div className="pointer-events-none absolute inset-x-0 top-0 h-4 bg-linear-to-b from-canvas" />
      <div className="pointer-events-none absolute inset-x-0 bottom-0 h-4 bg-linear-to-t from-canvas" />
      {away && (
        <IconButton
          label="Jump to latest"
          icon={ArrowDown}
          look="outline"
          onClick={toBottom}
          className="absolute bottom-3 left-1/2 -translate-x-1/2 rounded-full! shadow-md"
        />
      )}
    </div>
  );
}

/** The browser skips each group that is out of view. Counting from a fixed turn keeps the others in their groups. */
function inGroups(turns: Turn[], fixedId: string | undefined): [number, Turn[]][] {
  const origin = turns.findIndex(({ id }) => id === fixedId);
  return [...Map.groupBy(turns, (_turn, index) => Math.floor((index - origin) / 10))];
}

/** A turn that was just sent fills the view, so that the question stays put while its answer grows below. */
const TurnView = memo(function TurnView({ fillsView, ...props }: TurnProps & { fillsView: boolean }): ReactNode {
  const { turn } = props;
  return (
    <div
      data-turn={turn.id}
      className={`flex flex-col gap-4 px-4 pt-4 pb-6 sm:px-6 ${fillsView ? "min-h-[100cqh]" : ""}`}
    >
      <AttachmentList attachments={turn.attachments} />
      <div
        className={turn.text || turn.schema ? "mb-2 max-w-[85%] self-end rounded-3xl bg-wash px-4.5 py-2.5" : "sr-only"}
      >
        <h2 className="sr-only">You said</h2>
        <p dir="auto" className="wrap-anywhere whitespace-pre-wrap">
          {turn.text}
        </p>
        {turn.schema && (
          <Fold label="JSON Schema">
            <CodeBlock code={JSON.stringify(turn.schema, null, 2)} language="json" />
          </Fold>
        )}
      </div>
      <AttemptList {...props} />
    </div>
  );
});
