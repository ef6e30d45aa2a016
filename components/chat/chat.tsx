"use client";

import { usePathname } from "next/navigation";
import { type ReactNode, useCallback, useEffect, useState, useSyncExternalStore } from "react";
import { brand } from "@/components/brand";
import { PresetPicker, usePreset } from "@/components/instructions/preset-picker";
import { useShell } from "@/components/shell/context";
import { PageHeader } from "@/components/shell/page-header";
import { stopAttempt } from "@/lib/client/actions";
import { ConversationStore, type FollowUp, type NewTurn } from "@/lib/client/conversation-store";
import { isFinal } from "@/lib/protocol/status";
import { Announcer } from "./announcer";
import { Composer } from "./composer";
import { Invoices } from "./invoices";
import { ModelPicker } from "./model-picker";
import { Transcript } from "./transcript";
import { Unloaded } from "./unloaded";
import { useModel } from "./use-model";
import { Welcome } from "./welcome";

/** Reads its conversation from the address, so that a new one can get its address without being drawn afresh. */
export function Chat(): ReactNode {
  const id = /^\/c\/([^/]+)/.exec(usePathname())?.[1] ?? null;
  const [open, setOpen] = useState(() => ({ id, store: new ConversationStore(id), visit: 0 }));
  if (id !== open.id) {
    const justCreated = id === open.store.get().id;
    setOpen(justCreated ? { ...open, id } : { id, store: new ConversationStore(id), visit: open.visit + 1 });
  }
  return <ConversationView key={open.visit} store={open.store} />;
}

function ConversationView({ store }: { store: ConversationStore }): ReactNode {
  const conversation = useSyncExternalStore(store.subscribe, store.get, store.get);
  const { id, title, turns, loaded } = conversation;
  const { user, refreshConversations } = useShell();
  const current = turns.at(-1)?.attempts.find((attempt) => attempt.id === turns.at(-1)?.currentAttemptId);
  const live = current !== undefined && !isFinal(current.status);
  const choice = useModel(current?.diagnostics.importedFrom ? undefined : current?.model);
  const model = choice.model?.id;
  const preset = usePreset(turns.at(-1)?.presetId, choice.choose);

  useEffect(() => {
    if (id && location.pathname === "/") history.pushState(null, "", `/c/${id}`);
  }, [id]);

  const draftName = (): string => `${user.id}:${store.get().id ?? "new"}`;
  const send = async (turn: NewTurn): Promise<string> => {
    await store.send({ ...turn, model, presetId: preset.id });
    refreshConversations();
    return draftName();
  };
  const followUp = useCallback(
    (kind: FollowUp, attemptId: string) => store.followUp(kind, attemptId, model),
    [store, model],
  );

  return (
    <>
      <title>{title ? `${title} · ${brand.name}` : brand.name}</title>
      <PageHeader title={title || (id ? "" : "New conversation")} />
      {!loaded && <Unloaded error={conversation.error} onRetry={store.refresh} />}
      {loaded && turns.length === 0 && (
        <Welcome
          suggestions={(choice.model?.simulated && choice.list?.suggestions) || []}
          onSend={(text) => send({ text })}
        />
      )}
      {turns.length > 0 && (
        <Transcript
          conversation={conversation}
          loadOlder={store.loadOlder}
          onChange={store.adopt}
          onFollowUp={live ? undefined : followUp}
        />
      )}
      <div className="mx-auto w-full max-w-200 px-3 pb-3 sm:px-4 sm:pb-5">
        {id && <Invoices conversationId={id} turns={turns} />}
        <Composer
          draftName={draftName()}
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
