import { config } from "@/lib/config";
import type { Queryable } from "@/lib/db/client";
import { megabyte } from "@/lib/protocol/attachment-limits";
import { ApiError } from "@/lib/protocol/error";

const maxUnsentMegabytes = 200;

/** Throws a 413 if a file's owner has no room for it. Store it in the same transaction. */
export async function checkQuota(tx: Queryable, userId: string, name: string, added: number): Promise<void> {
  // One person's files are stored one at a time, on all replicas, so that what is counted next stays true.
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('files'), hashtext(${userId}))`;
  const [{ stored, unsent }] = await tx.$queryRaw<[{ stored: number; unsent: number }]>`
    SELECT coalesce(sum("storedBytes"), 0)::float8 AS stored,
      coalesce(sum("storedBytes") FILTER (WHERE "conversationId" IS NULL AND "presetId" IS NULL), 0)::float8 AS unsent
    FROM "Attachment" WHERE "userId" = ${userId}`;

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
