"use client";

import { usePathname, useSearchParams } from "next/navigation";
import { type ReactNode, useCallback, useEffect, useState, useSyncExternalStore } from "react";
import { brand } from "@/components/brand";
import { aboveComposer } from "@/components/features";
import { PresetPicker, usePreset } from "@/components/instructions/preset-picker";
import { useProjectStart } from "@/components/projects/use-projects";
import { useShell } from "@/components/shell/context";
import { PageHeader } from "@/components/shell/page-header";
import { stopAttempt } from "@/lib/client/actions";
import { ConversationStore, type FollowUp, type NewTurn } from "@/lib/client/conversation-store";
import type { Effort } from "@/lib/protocol/attempt";
import type { Turn } from "@/lib/protocol/conversation";
import { isFinal } from "@/lib/protocol/status";
import { Announcer } from "./announcer";
import { ChatHeader } from "./chat-header";
import { Composer } from "./composer";
import { EffortPicker } from "./effort-picker";
import { ModelPicker } from "./model-picker";
import { Queue } from "./queue";
import { Transcript } from "./transcript";
import { Unloaded } from "./unloaded";
import { placeIn, useBranch } from "./use-branch";
import { useChatCommands } from "./use-chat-commands";
import { useMarkRead } from "./use-mark-read";
import { useModel } from "./use-model";
import { ViewingNote } from "./viewing-note";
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
  const { id, title, turns, queue, error, viewing } = conversation;
  const loaded = conversation.loaded && error?.status !== 404;
  const { user, titleMark } = useShell();
  const current = turns.at(-1)?.attempts.find((attempt) => attempt.id === turns.at(-1)?.currentAttemptId);
  const live = current !== undefined && !isFinal(current.status);
  const stoppable = current?.actions.includes("stop") ?? false;
  const start = useProjectStart(turns.length === 0);
  const choice = useModel(chosenModel(turns.at(-1)) ?? start.model);
  const model = choice.model?.id;
  const preset = usePreset(turns.at(-1)?.presetId ?? start.presetId, choice.choose);

  const [pickedEffort, pickEffort] = useState<Effort | null>();
  const wantedEffort = pickedEffort === undefined ? (current?.effort ?? null) : pickedEffort;
  const effort = choice.model?.takesEffort === false ? null : wantedEffort;

  useEffect(() => {
    if (id && location.pathname === "/") history.pushState(null, "", `/c/${id}`);
  }, [id]);

  useBranch(store, conversation);
  useMarkRead(conversation, stoppable ? undefined : current?.id);
  useChatCommands({ live: stoppable, empty: turns.length === 0 });

  const draftName = (): string => `${user.id}:${store.get().id ?? "new"}`;
  // The simulated model breaks on purpose, so that people meet Continue and Retry. Only its own prompt for it recovers.
  const recover = user.recover === true && !choice.model?.simulated;
  const suggestions = (choice.model?.simulated && choice.list?.suggestions) || [];
  const send = (turn: NewTurn): Promise<void> => {
    const suggested = suggestions.find(({ prompt }) => prompt === turn.text);
    return store.send({
      ...turn,
      model,
      effort,
      presetId: preset.id,
      projectId: start.projectId,
      recover: suggested?.recover ?? recover,
      queue: true,
    });
  };
  const followUp = useCallback(
    (kind: FollowUp, attemptId: string, other?: string) =>
      store.followUp(kind, attemptId, { model: other ?? model, effort, recover }),
    [store, model, effort, recover],
  );
  const edit = useCallback(
    (turn: Turn, text: string) => store.send({ text, model, effort, recover, schema: turn.schema ?? undefined }, turn),
    [store, model, effort, recover],
  );

  return (
    <>
      <title>{[titleMark, title, brand.name].filter(Boolean).join(" · ")}</title>
      {id && title && loaded ? (
        <ChatHeader conversation={{ ...conversation, id }} />
      ) : (
        <PageHeader title={id ? "Conversation" : start.title} />
      )}
      {!loaded && <Unloaded error={error} onRetry={store.refresh} />}
      {loaded && turns.length === 0 && <Welcome suggestions={suggestions} onSend={(text) => send({ text })} />}
      {loaded && turns.length > 0 && (
        <Transcript
          conversation={conversation}
          loadOlder={store.loadOlder}
          onChange={store.adopt}
          {...(!live && { onFollowUp: followUp, onEdit: edit, onMove: store.select })}
        />
      )}
      <div className="mx-auto w-full max-w-200 px-3 pb-3 sm:px-4 sm:pb-5">
        {loaded && viewing && <ViewingNote onBack={store.showCurrent} />}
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
        >
          <ModelPicker {...choice} />
          {choice.model?.takesEffort && (
            <EffortPicker effort={effort} usual={preset.current?.effort ?? null} onChange={pickEffort} />
          )}
          <PresetPicker {...preset} />
        </Composer>
      </div>
      <Announcer attempt={current} />
    </>
  );
}

/** The model that the person last asked. A fallback that finished its answer does not take its place. */
function chosenModel(turn: Turn | undefined): string | undefined {
  const upToCurrent = turn?.attempts.slice(0, turn.attempts.findIndex(({ id }) => id === turn.currentAttemptId) + 1);
  const asked = upToCurrent?.findLast(({ automatic }) => !automatic);
  return asked?.imported ? undefined : asked?.model;
}
