import type { Queryable } from "@/lib/db/client";
import { prepared } from "@/lib/db/prepared";
import { releaseIfFrozen } from "./fence";

/**
 * Lock first, and read in a later statement. A statement sees the events as they were when it began, so one that
 * did both would miss the batch that it had waited for: text that was shown, and then lost.
 */
export async function lockAttempt(tx: Queryable, id: string): Promise<void> {
  await tx.$executeRaw`${prepared} SELECT ${releaseIfFrozen} FROM "Attempt" WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
}
