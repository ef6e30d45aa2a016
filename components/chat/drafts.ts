import type { Attachment } from "@/lib/protocol/attachment";
import { readUnsent, useUnsent, writeUnsent } from "./unsent";

export type Draft = {
  text: string;
  /** Null while the composer's schema field is closed. */
  schema: string | null;
  files: Attachment[];
  /** Set while the draft was sent and no reply has come: the attempt or queued message that it was to follow, or null if none. */
  sentAfter?: string | null;
};

const empty: Draft = { text: "", schema: null, files: [] };

export function useDraft(name: string): Draft {
  return useUnsent<Draft>(`draft:${name}`) ?? empty;
}

export function readDraft(name: string): Draft {
  return readUnsent<Draft>(`draft:${name}`) ?? empty;
}

export function writeDraft(name: string, draft: Draft = empty): void {
  const isEmpty = draft.text === "" && draft.schema === null && draft.files.length === 0;
  writeUnsent(`draft:${name}`, isEmpty ? null : draft);
}
