import type { DocumentTurn } from "@/lib/chats/export/document";
import { maxAttachments } from "@/lib/protocol/attachment-limits";
import { leftOut, paragraphs } from "./message";

// Until its file arrives, a turn names it in a note at the end of its text.

type Content = Pick<DocumentTurn, "text" | "attachments">;

/** The text of a turn that has none of its files yet. */
export function withNotes({ text, attachments }: Content): string {
  return paragraphs([text, ...attachments.map(({ name }) => leftOut(name))]);
}

/** What the person wrote, and the notes after it. */
export function splitNotes({ text, attachments }: Content): { words: string; notes: string[] } {
  const notes: string[] = [];
  let words = text;
  while (notes.length + attachments.length < maxAttachments) {
    const gap = words.lastIndexOf("\n\n");
    const last = gap < 0 ? words : words.slice(gap + 2);
    if (!last.startsWith("[Not imported: ") || !last.endsWith("]")) break;
    notes.unshift(last);
    words = words.slice(0, Math.max(gap, 0));
  }
  return { words, notes };
}
