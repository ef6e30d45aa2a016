import { usePathname } from "next/navigation";
import { useEffect, useMemo, useState, useSyncExternalStore } from "react";
import { leaveIfSignedOut } from "@/components/ui/signed-out";
import { useHidden } from "@/components/ui/use-hidden";
import { ActivityStore, type ListedConversation, type ListState, ListStore } from "@/lib/client";
import { useNotifications } from "./notifications";

export type Conversations = ListState & Pick<ListStore, "refresh" | "loadOlder">;

/** The person's conversations. While this is mounted, the tab hears of every change to them. */
export function useConversations(): Conversations {
  const [[activity, store]] = useState(() => [new ActivityStore(), new ListStore()] as const);
  const { leading } = useSyncExternalStore(activity.subscribe, activity.get, activity.get);
  const list = useSyncExternalStore(store.subscribe, store.get, store.get);
  const hidden = useHidden();
  const path = usePathname();

  useEffect(() => leaveIfSignedOut(list.error), [list.error]);
  // The leading tab was the last in view. If even that one is hidden, the person is elsewhere.
  useNotifications(list.conversations, leading && hidden);

  const conversations = useMemo(
    () => list.conversations?.map((listed) => (!hidden && path === `/c/${listed.id}` ? asRead(listed) : listed)),
    [list.conversations, hidden, path],
  );
  return { ...list, conversations, refresh: store.refresh, loadOlder: store.loadOlder };
}

/** The server hears a moment later that the person is looking at it. */
function asRead({ mark, ...listed }: ListedConversation): ListedConversation {
  return mark && mark.state !== "finished" ? { ...listed, mark: { ...mark, unread: false } } : listed;
}
