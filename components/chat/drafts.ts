import { useCallback, useSyncExternalStore } from "react";
import type { Attachment } from "@/lib/protocol/attachment";

export type Draft = {
  text: string;
  /** Null while the composer's schema field is closed. */
  schema: string | null;
  files: Attachment[];
  /** Set while the draft was sent and no reply has come: the attempt or queued message that it was to follow, or null if none. */
  sentAfter?: string | null;
};

const empty: Draft = { text: "", schema: null, files: [] };
const drafts = new Map<string, Draft>();
const listeners = new Set<() => void>();

/** What is typed but not sent. It outlives the composer, since a send may be answered after the person has moved on. */
export function useDraft(name: string): Draft {
  const subscribe = useCallback((listener: () => void) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }, []);
  return useSyncExternalStore(
    subscribe,
    () => readDraft(name),
    () => empty,
  );
}

export function readDraft(name: string): Draft {
  const draft = drafts.get(name) ?? JSON.parse(localStorage.getItem(`draft:${name}`) ?? "null") ?? empty;
  drafts.set(name, draft);
  return draft;
}

export function writeDraft(name: string, draft: Draft = empty): void {
  drafts.set(name, draft);
  for (const listener of listeners) listener();
  localStorage.removeItem(`draft:${name}`);
  try {
    if (draft.text !== "" || draft.schema !== null || draft.files.length > 0)
      localStorage.setItem(`draft:${name}`, JSON.stringify(draft));
  } catch {
    // Storage is full. The draft still lasts as long as the page.
  }
}
