import { buffer } from "node:stream/consumers";
import { claimAttachments, discardUnsent } from "@/lib/attachments/store";
import { uploadAttachment } from "@/lib/attachments/upload";
import type { DocumentTurn } from "@/lib/chats/export/document";
import { db } from "@/lib/db/client";
import type { Attachment } from "@/lib/protocol/attachment";
import { maxFileBytes, tooLarge } from "@/lib/protocol/attachment-limits";
import { isApiError } from "@/lib/protocol/error";
import type { ZipEntry } from "@/lib/zip/read";
import { splitNotes } from "./file-notes";
import { leftOut, paragraphs } from "./message";
import type { Rows } from "./to-rows";
import { type Skip, Unreadable, unpacked } from "./unreadable";

type Owner = { userId: string; conversationId: string };

/**
 * Replaces the notes in a stored chat with the files that they name, and says whether it did. A turn at a time, so an
 * import that was cut off, or that came without files, is completed by the next.
 */
export async function attachFiles(chat: Rows, entries: Map<string, ZipEntry>, skip: Skip): Promise<boolean> {
  const owner = { userId: chat.conversation.userId, conversationId: chat.conversation.id };
  // By their ids in the export. Several turns may share a file, and null is one that could not be had.
  const known = new Map<string, Attachment | null>();
  const shared = chat.isNew || chat.withFiles.size === 0 ? new Set() : await sharedTurns(owner.conversationId);
  let attached = false;

  for (const [id, { attachments: wanted }] of chat.withFiles) {
    const row = await db().turn.findUnique({ where: { id }, select: { text: true, attachments: true } });
    if (!row) continue;
    const had = row.attachments as DocumentTurn["attachments"];
    const { words, notes } = splitNotes({ text: row.text, attachments: had });
    const others = [...had];
    const files: Attachment[] = [];
    for (const file of wanted) {
      const present = take(others, ({ name, size }) => name === file.name && size === file.size);
      if (present) {
        known.set(file.id, present);
        files.push(present);
      } else if (shared.has(id)) {
        skip(file.name, "Its message is shared, and the link would show it. Revoke the link, and import again.");
      } else if (notes.includes(leftOut(file.name))) {
        if (!known.has(file.id)) known.set(file.id, await uploadEntry(owner.userId, file, entries, skip));
        const found = known.get(file.id);
        if (found && take(notes, (note) => note === leftOut(file.name))) files.push({ ...found, name: file.name });
      } else {
        skip(file.name, "Its message already has another file of that name, which was kept.");
      }
    }
    if (files.length + others.length === had.length) continue;
    await save(owner, id, paragraphs([words, ...notes]), [...files, ...others]);
    attached = true;
  }
  return attached;
}

async function sharedTurns(conversationId: string): Promise<Set<string>> {
  const rows = await db().$queryRaw<{ turnId: string }[]>`
    SELECT "turnId" FROM "Share" s JOIN "Attempt" a ON a.id = ANY(s."attemptIds")
    WHERE s."conversationId" = ${conversationId}::uuid`;
  return new Set(rows.map(({ turnId }) => turnId));
}

/** Removes the first match from a list, and gives it. */
function take<T>(list: T[], matches: (item: T) => boolean): T | undefined {
  const index = list.findIndex(matches);
  return index < 0 ? undefined : list.splice(index, 1)[0];
}

/** As if the person had picked it, so an archive is trusted with nothing but a file's name and bytes. */
export async function uploadEntry(
  userId: string,
  { id, name }: Attachment,
  entries: Map<string, ZipEntry>,
  skip: Skip,
): Promise<Attachment | null> {
  const entry = entries.get(id);
  // An entry is unpacked once, however many chats name it.
  entries.delete(id);
  try {
    if (!entry) throw new Unreadable("Only the archive of all chats holds attached files.");
    if (entry.size > maxFileBytes) throw new Unreadable(tooLarge(name, "a file", maxFileBytes));
    return await uploadAttachment(userId, name, await buffer(unpacked(entry)));
  } catch (error) {
    if (!(error instanceof Unreadable || isApiError(error))) throw error;
    skip(name, error.message);
    return null;
  }
}

async function save(owner: Owner, turnId: string, text: string, attachments: Attachment[]): Promise<void> {
  const ids = attachments.map(({ id }) => id);
  try {
    await db().$transaction(async (tx) => {
      await claimAttachments(tx, owner, ids);
      await tx.turn.update({ where: { id: turnId }, data: { text, attachments } });
    });
  } catch (error) {
    for (const id of ids) await discardUnsent(owner.userId, id);
    throw error;
  }
}
