"use client";

import { usePathname, useSearchParams } from "next/navigation";
import { type ReactNode, useCallback, useEffect, useState, useSyncExternalStore } from "react";
import { brand } from "@/components/brand";
import { aboveComposer } from "@/components/features";
import { PresetPicker, usePreset } from "@/components/instructions/preset-picker";
import { useShell } from "@/components/shell/context";
import { PageHeader } from "@/components/shell/page-header";
import { stopAttempt } from "@/lib/client/actions";
import { ConversationStore, type FollowUp, type NewTurn } from "@/lib/client/conversation-store";
import type { Turn } from "@/lib/protocol/conversation";
import { isFinal } from "@/lib/protocol/status";
import { Announcer } from "./announcer";
import { ChatHeader } from "./chat-header";
import { Composer } from "./composer";
import { ModelPicker } from "./model-picker";
import { Transcript } from "./transcript";
import { Unloaded } from "./unloaded";
import { placeIn, useBranch } from "./use-branch";
import { useChatCommands } from "./use-chat-commands";
import { useGeneratedTitle } from "./use-generated-title";
import { useModel } from "./use-model";
import { ViewingNote } from "./viewing-note";
import { Welcome } from "./welcome";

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
  const { id, title, turns, error, viewing } = conversation;
  const loaded = conversation.loaded && error?.status !== 404;
  const { user } = useShell();
  const current = turns.at(-1)?.attempts.find((attempt) => attempt.id === turns.at(-1)?.currentAttemptId);
  const live = current !== undefined && !isFinal(current.status);
  const choice = useModel(current?.imported ? undefined : current?.model);
  const model = choice.model?.id;
  const preset = usePreset(turns.at(-1)?.presetId, choice.choose);

  useEffect(() => {
    if (id && location.pathname === "/") history.pushState(null, "", `/c/${id}`);
  }, [id]);

  useBranch(store, conversation);
  useGeneratedTitle(conversation, store.refresh);
  useChatCommands({ live, empty: turns.length === 0 });

  const draftName = (): string => `${user.id}:${store.get().id ?? "new"}`;
  const send = (turn: NewTurn): Promise<void> => store.send({ ...turn, model, presetId: preset.id });
  const followUp = useCallback(
    (kind: FollowUp, attemptId: string, other?: string) => store.followUp(kind, attemptId, other ?? model),
    [store, model],
  );
  const edit = useCallback(
    (turn: Turn, text: string) => store.send({ text, model, schema: turn.schema ?? undefined }, turn),
    [store, model],
  );

  return (
    <>
      <title>{title ? `${title} · ${brand.name}` : brand.name}</title>
      {id && title && loaded ? (
        <ChatHeader conversation={{ ...conversation, id }} />
      ) : (
        <PageHeader title={id ? "Conversation" : "New conversation"} />
      )}
      {!loaded && <Unloaded error={error} onRetry={store.refresh} />}
      {loaded && turns.length === 0 && (
        <Welcome
          suggestions={(choice.model?.simulated && choice.list?.suggestions) || []}
          onSend={(text) => send({ text })}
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
        {loaded && viewing && <ViewingNote onBack={store.showCurrent} />}
        {id &&
          Object.entries(aboveComposer).map(([name, Panel]) => <Panel key={name} conversationId={id} turns={turns} />)}
        <Composer
          draftName={draftName}
          turns={loaded ? turns : undefined}
          model={model}
          onSend={send}
          onStop={live ? () => stopAttempt(current.id).then(store.adopt) : undefined}
        >
          <ModelPicker {...choice} />
          <PresetPicker {...preset} />
        </Composer>
      </div>
      <Announcer attempt={current} />
    </>
  );
}
