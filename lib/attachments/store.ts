import { db, type Queryable } from "@/lib/db/client";
import type { Attachment as Row } from "@/lib/db/generated/client";
import type { Attachment } from "@/lib/protocol/attachment";
import { ApiError, notFound } from "@/lib/protocol/error";

const unsentDays = 7;
const sliceBytes = 512 * 1024;

/** All of a file but its content. */
export const summary = {
  id: true,
  name: true,
  mediaType: true,
  size: true,
  tokens: true,
  warning: true,
  encoding: true,
} as const;

type Summary = Pick<Row, keyof typeof summary>;

/** It is in no conversation and in no preset yet. */
const unclaimed = { conversationId: null, presetId: null };

export function toAttachment({ warning, encoding, ...rest }: Summary): Attachment {
  return { ...rest, ...(warning && { warning }), ...(encoding && { encoding }) };
}

/** The person's files, in the order asked for. */
export async function ownAttachments(userId: string, ids: string[]): Promise<Attachment[]> {
  return inOrder(ids, await db().attachment.findMany({ where: { id: { in: ids }, userId }, select: summary }));
}

/** Gives files to a conversation for good. None is ever in two, so deleting one takes nothing from another. */
export async function claimAttachments(
  tx: Queryable,
  { userId, conversationId }: { userId: string; conversationId: string },
  ids: string[],
): Promise<Attachment[]> {
  if (ids.length === 0) return [];
  const claimed = await tx.attachment.updateManyAndReturn({
    where: { id: { in: ids }, userId, OR: [unclaimed, { conversationId }] },
    data: { conversationId },
    select: summary,
  });
  return inOrder(ids, claimed);
}

/** Makes these a preset's files, and deletes its others. What an admin adds becomes the author's, as the preset is. */
export async function setPresetFiles(
  tx: Queryable,
  editorId: string,
  { id: presetId, userId }: { id: string; userId: string },
  ids: string[],
): Promise<void> {
  const claimed = await tx.attachment.updateManyAndReturn({
    where: { id: { in: ids }, OR: [{ ...unclaimed, userId: editorId }, { presetId }] },
    data: { presetId, userId },
    select: summary,
  });
  inOrder(ids, claimed);
  await tx.attachment.deleteMany({ where: { presetId, id: { notIn: ids } } });
}

export async function discardUnsent(userId: string, id: string): Promise<void> {
  await ownAttachments(userId, [id]);
  await db().attachment.deleteMany({ where: { id, userId, ...unclaimed } });
}

/** A slice at a time, because decoding a large file in one piece would hold up every live answer. */
export function contentOf({ id, size }: Pick<Attachment, "id" | "size">): ReadableStream<Uint8Array> {
  let offset = 0;
  return new ReadableStream({
    async pull(controller): Promise<void> {
      const [row] = await db().$queryRaw<{ slice: Uint8Array }[]>`
        SELECT substr(data, ${offset + 1}::int, ${sliceBytes}::int) AS slice FROM "Attachment" WHERE id = ${id}::uuid`;
      if (!row) throw notFound("attachment");
      controller.enqueue(row.slice);
      offset += sliceBytes;
      if (offset >= size) controller.close();
    },
  });
}

export async function expireUnsent(): Promise<void> {
  const createdAt = { lt: new Date(Date.now() - unsentDays * 86_400_000) };
  await db().attachment.deleteMany({ where: { ...unclaimed, createdAt } });
}

/** Throws if any is missing. */
function inOrder(ids: string[], found: Summary[]): Attachment[] {
  return [...new Set(ids)].map((id, index) => {
    const attachment = found.find((candidate) => candidate.id === id);
    if (attachment) return toAttachment(attachment);
    const cause = `unsent files expire after ${unsentDays} days, and a sent one stays in its conversation`;
    throw new ApiError(404, "not_found", `File ${index + 1} is not available: ${cause}. Attach it again.`);
  });
}
