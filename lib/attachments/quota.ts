import { config } from "@/lib/config";
import { db, type Queryable } from "@/lib/db/client";
import type { Attachment } from "@/lib/protocol/attachment";
import { megabyte } from "@/lib/protocol/attachment-limits";
import { ApiError } from "@/lib/protocol/error";
import { summary } from "./store";

type NewFile = Omit<Attachment, "id"> & { userId: string; text: string | null; data: Buffer<ArrayBuffer> };

const maxUnsentMegabytes = 200;

/** The only place that stores a file, uploaded or imported. Throws a 413 if its owner has no room for it. */
export function storeWithinQuota(file: NewFile): Promise<Attachment> {
  return db().$transaction(async (tx) => {
    // One person's files are stored one at a time, on all replicas, so that what is counted next stays true.
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('files'), hashtext(${file.userId}))`;
    await checkRoom(tx, file);
    return tx.attachment.create({ data: file, select: summary });
  });
}

async function checkRoom(tx: Queryable, { userId, name, size, text }: NewFile): Promise<void> {
  // A PDF counts as its text if that is larger: a few kilobytes can unpack into megabytes.
  const added = Math.max(size, Buffer.byteLength(text ?? ""));
  const [{ stored, unsent }] = await tx.$queryRaw<[{ stored: number; unsent: number }]>`
    SELECT coalesce(sum(bytes), 0)::float8 AS stored,
      coalesce(sum(bytes) FILTER (WHERE "conversationId" IS NULL), 0)::float8 AS unsent
    FROM "Attachment", greatest(size, octet_length(text)) bytes WHERE "userId" = ${userId}`;

  const maxMegabytes = config().settings.HOLDFAST_MAX_FILES_MB_PER_USER;
  if (stored + added > maxMegabytes * megabyte) {
    const cause = `“${name}” would take your files past ${maxMegabytes.toLocaleString("en")} MB.`;
    throw new ApiError(413, "too_many_files", `${cause} To make room, delete conversations that have files.`);
  }
  if (unsent + added > maxUnsentMegabytes * megabyte) {
    const cause = `“${name}” would take your unsent files past ${maxUnsentMegabytes} MB.`;
    throw new ApiError(413, "too_many_unsent_files", `${cause} Send some, or wait for them to expire.`);
  }
}
