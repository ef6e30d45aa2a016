import { buffer } from "node:stream/consumers";
import { discardUnsent } from "@/lib/attachments/store";
import { uploadAttachment } from "@/lib/attachments/upload";
import { db } from "@/lib/db/client";
import type { Attachment } from "@/lib/protocol/attachment";
import { maxFileBytes, tooLarge } from "@/lib/protocol/attachment-limits";
import { isApiError } from "@/lib/protocol/error";
import type { ZipEntry } from "@/lib/zip/read";
import { leftOut, paragraphs } from "./message";
import type { Rows } from "./to-rows";
import { type Skip, Unreadable, unpacked } from "./unreadable";

/**
 * Uploads the files of a chat's new turns as if the person had picked them, so an archive is trusted with nothing but
 * their names and bytes. `store` claims them; those that it does not are removed again.
 */
export async function withFiles(
  chat: Rows,
  entries: Map<string, ZipEntry>,
  skip: Skip,
  store: () => Promise<void>,
): Promise<void> {
  const { userId, id: conversationId } = chat.conversation;
  const isOwn = chat.originId && (await db().conversation.count({ where: { id: chat.originId, userId } })) > 0;
  const known = new Set(
    (await db().turn.findMany({ where: { conversationId }, select: { id: true } })).map(({ id }) => id),
  );
  // Versions of a turn share their files.
  const uploaded = new Map<string, Attachment | undefined>();
  try {
    for (const turn of isOwn ? [] : chat.turns.filter(({ id }) => !known.has(id))) {
      const attachments: Attachment[] = [];
      for (const { id, name } of chat.files.get(turn.id) ?? []) {
        if (!uploaded.has(id)) uploaded.set(id, await upload(userId, name, entries.get(id), skip));
        // An entry is unpacked once, however many chats name it.
        entries.delete(id);
        const attachment = uploaded.get(id);
        if (attachment) attachments.push(attachment);
        else turn.text = paragraphs([turn.text, leftOut(name)]);
      }
      turn.attachments = attachments;
    }
    chat.uploadedIds = [...uploaded.values()].flatMap((attachment) => attachment?.id ?? []);
    await store();
  } finally {
    for (const attachment of uploaded.values()) if (attachment) await discardUnsent(userId, attachment.id);
  }
}

async function upload(
  userId: string,
  name: string,
  entry: ZipEntry | undefined,
  skip: Skip,
): Promise<Attachment | undefined> {
  try {
    if (!entry) throw new Unreadable("Only the archive of all chats holds attached files.");
    if (entry.size > maxFileBytes) throw new Unreadable(tooLarge(name, "a file", maxFileBytes));
    const { warning, ...attachment } = await uploadAttachment(userId, name, await buffer(unpacked(entry)));
    return attachment;
  } catch (error) {
    if (!(error instanceof Unreadable || isApiError(error))) throw error;
    skip(name, error.message);
    return undefined;
  }
}
