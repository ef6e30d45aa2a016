import { useSearchParams } from "next/navigation";
import { useEffect } from "react";
import { useShell } from "@/components/shell/context";
import { type ConversationState, type ConversationStore, placeQuery, tipOf } from "@/lib/client";
import type { Place } from "@/lib/protocol/conversation";

/** The branch that an address says to view. */
export function placeIn(query: URLSearchParams): Place | null {
  const turnId = query.get("turnId");
  return turnId ? { turnId, attemptId: query.get("attemptId") ?? undefined } : null;
}

/** Keeps the branch on screen in step with search hits, the address and the shell's menus. */
export function useBranch(store: ConversationStore, { id, turns, viewing }: ConversationState): void {
  const { jump, setJump, open, setOpenBranch } = useShell();

  // The browser's Back, or the link in the sidebar, can change the address and leave the conversation open.
  const addressed = placeQuery(placeIn(useSearchParams()));
  useEffect(() => {
    const place = placeIn(new URLSearchParams(location.search));
    // The router hears late of what is written below, and may report an address that has been replaced since.
    if (addressed !== placeQuery(place) || addressed === placeQuery(store.get().viewing)) return;
    (place ? store.view(place) : store.showCurrent()).catch(({ message }: Error) => open({ name: "failure", message }));
  }, [addressed, store, open]);

  useEffect(() => {
    if (jump?.conversationId !== id) return;
    setJump(null);
    store.view(jump.visit).catch(({ message }: Error) => open({ name: "failure", message }));
  }, [jump, setJump, id, store, open]);

  // A reload stays on the branch that is being viewed.
  const query = placeQuery(viewing);
  useEffect(() => {
    if (location.pathname === `/c/${id}` && location.search !== query)
      history.replaceState(null, "", `/c/${id}${query}`);
  }, [id, query]);

  const { turnId, attemptId } = tipOf(turns) ?? {};
  const current = viewing === null;
  useEffect(() => {
    if (id && turnId && attemptId) setOpenBranch({ conversationId: id, tip: { turnId, attemptId }, current });
    return () => setOpenBranch(null);
  }, [id, turnId, attemptId, current, setOpenBranch]);
}
