import { ArrowDown } from "lucide-react";
import { type ComponentProps, memo, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { AttemptList } from "@/components/attempt/attempt-list";
import { IconButton } from "@/components/ui/button";
import { groupBy } from "@/components/ui/group-by";
import { LoadMore } from "@/components/ui/load-more";
import type { ConversationState } from "@/lib/client";
import type { Conversation, Turn } from "@/lib/protocol/conversation";
import { Question, type QuestionProps } from "./question";
import { reveal } from "./reveal";
import { useFollowBottom } from "./use-follow-bottom";

type TurnProps = ComponentProps<typeof AttemptList> & QuestionProps;
type Props = Omit<TurnProps, "turn" | "latest" | "shared"> & {
  conversation: Pick<Conversation, "turns" | "nextCursor"> & Partial<Pick<ConversationState, "visit" | "begunId">>;
  loadOlder?: () => Promise<unknown>;
};

/** The versions of a turn share one place on the page, so the pager between them keeps its focus. */
const placeOf = (turn: Turn | undefined): string | undefined => turn?.versions[0];

export function Transcript({ conversation, loadOlder, ...rest }: Props): ReactNode {
  const { turns, nextCursor, visit, begunId } = conversation;
  const { scroller, away, toBottom, letGo } = useFollowBottom();
  const last = turns.at(-1);
  const [firstOnOpening] = useState(placeOf(turns[0]));
  const [lastOnOpening] = useState(last?.id);

  // Browsers do not hold the reader's place when content is added at the very top.
  const fromBottom = useRef(0);
  const first = placeOf(turns[0]);
  useLayoutEffect(() => {
    if (first && fromBottom.current)
      scroller.current?.scrollTo({ top: scroller.current.scrollHeight - fromBottom.current });
  }, [first, scroller]);
  const remember = (): void => {
    if (scroller.current) fromBottom.current = scroller.current.scrollHeight - scroller.current.scrollTop;
  };

  // An attempt that the server or another device begins does not take the reader from where they are.
  // One's own conversation opens where it stands, and a colleague's at its start.
  const newest = visit || rest.author !== undefined ? undefined : (begunId ?? "on opening");
  useLayoutEffect(() => (newest ? toBottom() : letGo()), [newest, toBottom, letGo]);
  useLayoutEffect(() => {
    if (!visit || !scroller.current) return;
    const shown = new AbortController();
    reveal(scroller.current, visit, shown.signal);
    letGo();
    return () => shown.abort();
  }, [visit, scroller, letGo]);

  return (
    <div className="relative min-h-0 flex-1">
      <div
        ref={scroller}
        onScroll={remember}
        data-testid="transcript"
        className="h-full overflow-y-auto [container-type:size] [scrollbar-gutter:stable_both-edges]"
      >
        <div className="mx-auto max-w-200">
          {nextCursor && loadOlder && <LoadMore key={nextCursor} label="Earlier turns" load={loadOlder} />}
          {inGroups(turns, firstOnOpening).map(([key, group]) => (
            <div
              key={key}
              className={`[contain-intrinsic-height:auto_2400px] ${group.some((turn) => turn === last || turn.id === visit?.turnId) ? "" : "[content-visibility:auto]"}`}
            >
              {group.map((turn) => (
                <TurnView
                  key={placeOf(turn)}
                  turn={turn}
                  latest={turn === last}
                  found={visit?.query !== undefined && turn.id === visit.turnId}
                  fillsView={turn === last && turn.id !== lastOnOpening}
                  {...rest}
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
function inGroups(turns: Turn[], fixed: string | undefined): [number, Turn[]][] {
  const origin = turns.findIndex((turn) => placeOf(turn) === fixed);
  return groupBy(turns, (_turn, index) => Math.floor((index - origin) / 10));
}

/** A turn that was just sent fills the view, so that the question stays put while its answer grows below. */
const TurnView = memo(function TurnView(props: TurnProps & { fillsView: boolean }): ReactNode {
  const { fillsView, author, found, onEdit, ...forAttempts } = props;
  return (
    <div
      data-turn={props.turn.id}
      tabIndex={-1}
      className={`relative flex flex-col gap-4 px-4 pt-4 pb-6 outline-none sm:px-6 ${fillsView ? "min-h-[100cqh]" : ""}`}
    >
      <Question turn={props.turn} author={author} found={found} onEdit={onEdit} onMove={props.onMove} />
      <AttemptList {...forAttempts} shared={author !== undefined} />
    </div>
  );
});
