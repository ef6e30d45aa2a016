"use client";

import { usePathname, useSearchParams } from "next/navigation";
import { type ReactNode, useCallback, useEffect, useMemo, useState, useSyncExternalStore } from "react";
import { brand } from "@/components/brand";
import { aboveComposer } from "@/components/features";
import { useProjectStart } from "@/components/projects/use-projects";
import { useShell } from "@/components/shell/context";
import { PageHeader } from "@/components/shell/page-header";
import { ConversationStore, type FollowUp, type NewTurn, stopAttempt } from "@/lib/client";
import type { Turn } from "@/lib/protocol/conversation";
import { isFinal } from "@/lib/protocol/status";
import { Announcer } from "./announcer";
import { BranchNote } from "./branch-note";
import { ChatHeader } from "./chat-header";
import { Composer } from "./composer";
import { EffortPicker } from "./effort-picker";
import { MatchBar } from "./match-bar";
import { ModelPicker } from "./model-picker";
import { OptionsMenu, PresetLine } from "./options-menu";
import { Queue } from "./queue";
import { Transcript } from "./transcript";
import { Unloaded } from "./unloaded";
import { placeIn, useBranch } from "./use-branch";
import { useChatCommands } from "./use-chat-commands";
import { useChoices } from "./use-choices";
import { useMarkRead } from "./use-mark-read";
import { Welcome } from "./welcome";
import { WindowMeter } from "./window-meter";

/** Reads its conversation from the address, so that a new one can get its address without being drawn afresh. */
export function Chat(): ReactNode {
  const id = /^\/c\/([^/]+)/.exec(usePathname())?.[1] ?? null;
  const place = placeIn(useSearchParams());
  const newStore = (): ConversationStore => new ConversationStore(id, id ? place : null);
  const [open, setOpen] = useState(() => ({ id, store: newStore(), visit: 0 }));
  if (id !== open.id) {
    const justCreated = id === open.store.get().id;
    setOpen(justCreated ? { ...open, id } : { id, store: newStore(), visit: open.visit + 1 });
  }
  return <ConversationView key={open.visit} store={open.store} />;
}

function ConversationView({ store }: { store: ConversationStore }): ReactNode {
  const conversation = useSyncExternalStore(store.subscribe, store.get, store.get);
  const { id, title, turns, queue, error, viewing, visit, left } = conversation;
  const loaded = conversation.loaded && error?.status !== 404;
  const { user, titleMark } = useShell();
  const current = turns.at(-1)?.attempts.find((attempt) => attempt.id === turns.at(-1)?.currentAttemptId);
  const live = current !== undefined && !isFinal(current.status);
  const stoppable = current?.actions.includes("stop") ?? false;
  const start = useProjectStart(turns.length === 0);
  const draftName = (): string => `${user.id}:${store.get().id ?? "new"}`;
  const choices = useChoices(draftName(), turns.at(-1), start);
  const { effort, presetId, presetGone } = choices;
  const model = choices.model?.id;

  useEffect(() => {
    if (id && location.pathname === "/") history.pushState(null, "", `/c/${id}`);
  }, [id]);

  useBranch(store, conversation);
  useMarkRead(conversation, stoppable ? undefined : current?.id);
  useChatCommands({ live: stoppable, empty: turns.length === 0 });

  // The simulated model breaks on purpose, so that people meet Continue and Retry. Only its own prompt for it recovers.
  const recover = user.recover === true && !choices.model?.simulated;
  const suggestions = (choices.model?.simulated && choices.list?.suggestions) || [];
  const asking = useMemo(() => ({ model, effort, recover }), [model, effort, recover]);

  const send = async (turn: NewTurn): Promise<void> => {
    const suggested = suggestions.find(({ prompt }) => prompt === turn.text);
    const options = { ...asking, presetId, recover: suggested?.recover ?? recover };
    await store.send({ ...turn, ...options, projectId: start.projectId, queue: true });
    if (store.get().queue.length === 0) choices.forget();
  };
  const edit = useCallback(
    (turn: Turn, text: string) => store.send({ text, ...asking, presetId, schema: turn.schema ?? undefined }, turn),
    [store, asking, presetId],
  );
  const followUp = useCallback(
    (kind: FollowUp, attemptId: string, other?: string) => {
      const options = { ...asking, model: other ?? asking.model };
      const turn = store.get().turns.find(({ attempts }) => attempts.some(({ id }) => id === attemptId));
      const startsAfresh = kind === "retry" && !turn?.attempts.find(({ id }) => id === attemptId)?.continuesId;
      // A preset is part of its turn, so Retry with another is a new version of that turn.
      return turn && startsAfresh && !presetGone && turn.presetId !== presetId
        ? store.send({ text: turn.text, ...options, presetId, schema: turn.schema ?? undefined }, turn)
        : store.followUp(kind, attemptId, options);
    },
    [store, asking, presetId, presetGone],
  );
  const isEmpty = loaded && turns.length === 0;

  return (
    <>
      <title>{[titleMark, title, brand.name].filter(Boolean).join(" · ")}</title>
      {id && title && loaded ? (
        <ChatHeader conversation={{ ...conversation, id }} />
      ) : (
        <PageHeader title={id ? "Conversation" : start.title} />
      )}
      {id && visit?.query && (
        <MatchBar conversationId={id} visit={visit} onView={store.view} onClose={store.endSearch} />
      )}
      {!loaded && <Unloaded error={error} onRetry={store.refresh} />}
      {isEmpty && (
        <Welcome
          suggestions={suggestions}
          onSend={(text) => send({ text })}
          draftName={choices.model && !choices.model.simulated ? draftName() : undefined}
        />
      )}
      {loaded && turns.length > 0 && (
        <Transcript
          conversation={conversation}
          loadOlder={store.loadOlder}
          onChange={store.adopt}
          {...(!live && { onFollowUp: followUp, onEdit: edit, onMove: store.select })}
        />
      )}
      <div className="mx-auto w-full max-w-200 px-3 pb-3 sm:px-4 sm:pb-5">
        {loaded && viewing && (
          <BranchNote back="Back to current" onBack={store.showCurrent}>
            Viewing another branch. <span className="max-sm:sr-only">Sending a message continues it.</span>
          </BranchNote>
        )}
        {left && !viewing && (
          <BranchNote back="Go back" onBack={live ? undefined : () => store.select(left.tip)}>
            This is a new branch. {left.turns === 1 ? "The later turn is" : `The ${left.turns} later turns are`} kept on
            the old one.
          </BranchNote>
        )}
        {id &&
          Object.entries(aboveComposer).map(([name, Panel]) => <Panel key={name} conversationId={id} turns={turns} />)}
        <Queue
          messages={queue}
          draftName={draftName()}
          onSend={stoppable || viewing ? undefined : store.sendQueued}
          onWithdraw={store.withdraw}
        />
        <WindowMeter turns={turns} model={model} />
        <Composer
          draftName={draftName}
          turns={loaded ? turns : undefined}
          queue={queue}
          model={model}
          onSend={send}
          onStop={current && stoppable ? () => stopAttempt(current.id).then(store.adopt) : undefined}
          heading={<PresetLine {...choices} />}
        >
          <OptionsMenu {...choices} draftName={draftName()} />
          {choices.model?.takesEffort && (
            <EffortPicker
              effort={effort}
              usual={choices.preset?.effort ?? null}
              onChange={(next) => choices.pick({ effort: next })}
            />
          )}
          <ModelPicker {...choices} />
        </Composer>
      </div>
      <Announcer attempt={current} />
    </>
  );
}
