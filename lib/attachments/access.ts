import { db } from "@/lib/db/client";
import type { Attachment as Row } from "@/lib/db/generated/client";
import type { Source } from "@/lib/protocol/attempt";
import { notFound } from "@/lib/protocol/error";

type File = Omit<Row, "data">;

/** The one rule for who may read a file: its owner, whoever may use its preset, and readers of a link that shows it. */
export async function readableAttachment(userId: string, id: string): Promise<File> {
  const file = await db().attachment.findUnique({ where: { id }, omit: { data: true } });
  if (file && (file.userId === userId || (await isShared(file)))) return file;
  throw notFound("attachment");
}

async function isShared({ id, userId, presetId, conversationId }: File): Promise<boolean> {
  if (presetId) return (await db().preset.count({ where: { id: presetId, shared: true } })) > 0;
  const shown = await db().$queryRaw<unknown[]>`
    SELECT 1 FROM "Share" s
    JOIN "User" owner ON owner.id = ${userId} AND owner.banned IS NOT TRUE
    JOIN "Attempt" a ON a.id = ANY(s."attemptIds") JOIN "Turn" t ON t.id = a."turnId"
    WHERE s."conversationId" = ${conversationId}::uuid AND t.attachments::jsonb @> ${JSON.stringify([{ id }])}::jsonb LIMIT 1`;
  return shown.length > 0;
}

/** Passages that were read for a person's own answer stay theirs to see, even after their preset is unshared. */
export async function wereReadFor(userId: string, attemptId: string, id: string, numbers: number[]): Promise<boolean> {
  const attempt = await db().attempt.findFirst({ where: { id: attemptId, userId }, select: { sources: true } });
  return ((attempt?.sources ?? []) as Source[]).some(
    (source) => source.type === "file" && source.attachmentId === id && numbers.every((n) => source.parts?.includes(n)),
  );
}
