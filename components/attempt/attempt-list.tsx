import { CornerDownRight, RotateCw } from "lucide-react";
import { type ComponentProps, Fragment, type ReactNode } from "react";
import { Pager } from "@/components/ui/pager";
import type { Attempt } from "@/lib/protocol/attempt";
import { chainOf, shownAttempts } from "@/lib/protocol/branch";
import type { Place, Turn } from "@/lib/protocol/conversation";
import { AttemptView } from "./attempt-view";

type Props = Pick<ComponentProps<typeof AttemptView>, "latest" | "shared" | "onChange" | "onFollowUp"> & {
  turn: Turn;
  onMove?: (place: Place) => Promise<void>;
};

/** The attempts at a turn, each its own block. Those that completed are paged, and all others stay on screen. */
export function AttemptList({ turn, latest, onMove, ...rest }: Props): ReactNode {
  const { attempts, currentAttemptId, alternatives } = turn;
  const current = chainOf(attempts, currentAttemptId);
  const recovered = current.at(-1)?.status === "completed";
  const paged = alternatives.length > 1 && alternatives.includes(currentAttemptId);
  return (
    <>
      {paged && (
        <div className="-my-2 -ml-2 flex items-center gap-2">
          <Pager
            noun="answer"
            ids={alternatives}
            currentId={currentAttemptId}
            onMove={onMove && ((attemptId) => onMove({ turnId: turn.id, attemptId }))}
          />
          <span className="truncate text-muted text-xs">{current.at(-1)?.model}</span>
        </div>
      )}
      {shownAttempts(attempts, currentAttemptId).map((attempt, index) => (
        <Fragment key={attempt.id}>
          {(index > 0 || attempt.continuesId) && (
            <Boundary attempts={attempts} attempt={attempt} quiet={recovered && current.includes(attempt)} />
          )}
          <AttemptView
            attempt={attempt}
            earlier={attempt.continuesId ? chainOf(attempts, attempt.continuesId) : undefined}
            later={continuationsOf(attempt, current)}
            expectsJson={turn.schema !== null}
            latest={latest && attempt.id === currentAttemptId}
            {...rest}
          />
        </Fragment>
      ))}
    </>
  );
}

/** Nothing rather than an empty list, which would be a new one at each render. */
function continuationsOf(attempt: Attempt, chain: Attempt[]): Attempt[] | undefined {
  return chain.includes(attempt) && attempt !== chain.at(-1) ? chain.slice(chain.indexOf(attempt) + 1) : undefined;
}

function Boundary({ attempts, attempt, quiet }: { attempts: Attempt[]; attempt: Attempt; quiet: boolean }): ReactNode {
  const index = attempts.indexOf(attempt);
  const source = attempts.findIndex(({ id }) => id === attempt.continuesId);
  const Icon = source < 0 ? RotateCw : CornerDownRight;
  return (
    <div className={`flex items-center gap-2 text-xs transition ${quiet ? "text-muted" : "text-accent"}`}>
      <Icon className="size-3.5 shrink-0" />
      <span className="wrap-anywhere min-w-0 font-medium">
        Attempt {index + 1} · {source < 0 ? "Retry" : `Continues attempt ${source + 1}`}
        {attempt.automatic && " · Automatic"}
        {attempt.model !== attempts[index - 1]?.model && ` · ${attempt.model}`}
      </span>
      <span className={`flex-1 border-t ${quiet ? "" : "border-accent border-dashed"}`} />
    </div>
  );
}
