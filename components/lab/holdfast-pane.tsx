import { type ReactNode, useEffect, useState, useSyncExternalStore } from "react";
import { AttemptList } from "@/components/attempt/attempt-list";
import { brand, Logo } from "@/components/brand";
import { ErrorNote } from "@/components/ui/note";
import { ConversationStore } from "@/lib/client";
import type { Run } from "@/lib/lab/schemas";
import { Pane, type PaneProps } from "./pane";
import { Scorecard } from "./scorecard";

export function HoldfastPane({ scenario, run, kind, refresh }: PaneProps): ReactNode {
  return (
    <Pane
      name={brand.name}
      logo={<Logo className="size-6" />}
      rule="It saves each word first, and only the model can say “finished”."
      question={scenario.question}
      verdict={<Scorecard run={run} side="holdfast" judgement={run?.verdicts?.[kind].holdfast} />}
    >
      {run && <Attempts run={run} refresh={refresh} />}
    </Pane>
  );
}

/** The chat's own store and components, on the run's conversation. Nothing in them knows of the lab. */
function Attempts({ run, refresh }: { run: Run; refresh: () => void }): ReactNode {
  const [store] = useState(() => new ConversationStore(run.id));
  const { turns, error } = useSyncExternalStore(store.subscribe, store.get, store.get);
  const [turn] = turns;

  // In some scenarios the lab presses Retry for the person.
  const unseen = turn && turn.currentAttemptId !== run.row?.id && run.row?.id;
  useEffect(() => void (unseen && store.refresh()), [store, unseen]);

  if (!turn) return error && <ErrorNote>{error.message}</ErrorNote>;
  return (
    <AttemptList
      turn={turn}
      latest
      onChange={store.adopt}
      onFollowUp={(kind, attemptId) => store.followUp(kind, attemptId).then(refresh)}
    />
  );
}
