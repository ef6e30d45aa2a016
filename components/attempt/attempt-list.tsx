import { CornerDownRight, RotateCw } from "lucide-react";
import { type ComponentProps, Fragment, type ReactNode } from "react";
import { Fold } from "@/components/ui/fold";
import type { Attempt } from "@/lib/protocol/attempt";
import type { Turn } from "@/lib/protocol/conversation";
import { AttemptView } from "./attempt-view";

type Props = Pick<ComponentProps<typeof AttemptView>, "latest" | "onChange" | "onFollowUp"> & { turn: Turn };

/** Every attempt at a turn, each its own block. Only an answer that completed and was then replaced is folded. */
export function AttemptList({ turn, latest, ...handlers }: Props): ReactNode {
  const { attempts, currentAttemptId } = turn;
  const chainTo = (id: string | null): Attempt[] => {
    const attempt = attempts.find((other) => other.id === id);
    return attempt ? [...chainTo(attempt.continuesId), attempt] : [];
  };
  const current = chainTo(currentAttemptId);
  const recovered = current.at(-1)?.status === "completed";

  return attempts.map((attempt, index) => {
    const continued = chainTo(attempt.continuesId);
    const view = (
      <AttemptView
        attempt={attempt}
        before={continued.map(({ text }) => text).join("")}
        expectsJson={turn.schema !== null}
        latest={latest && attempt.id === currentAttemptId}
        {...handlers}
      />
    );
    const replaced = attempt.status === "completed" && !current.includes(attempt);
    return (
      <Fragment key={attempt.id}>
        {index > 0 && <Boundary attempts={attempts} attempt={attempt} quiet={recovered && current.includes(attempt)} />}
        {replaced ? <Fold label="Earlier answer">{view}</Fold> : view}
      </Fragment>
    );
  });
}

function Boundary({ attempts, attempt, quiet }: { attempts: Attempt[]; attempt: Attempt; quiet: boolean }): ReactNode {
  const index = attempts.indexOf(attempt);
  const source = attempts.findIndex(({ id }) => id === attempt.continuesId);
  const Icon = source < 0 ? RotateCw : CornerDownRight;
  return (
    <div className={`flex items-center gap-2 text-xs transition ${quiet ? "text-muted" : "text-accent"}`}>
      <Icon className="size-3.5 shrink-0" />
      <span className="truncate font-medium">
        Attempt {index + 1} · {source < 0 ? "Retry" : `Continues attempt ${source + 1}`}
        {attempt.model !== attempts[index - 1]?.model && ` · ${attempt.model}`}
      </span>
      <span className={`flex-1 border-t ${quiet ? "" : "border-accent border-dashed"}`} />
    </div>
  );
}
