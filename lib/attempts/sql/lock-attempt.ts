import type { Queryable } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { prepared } from "@/lib/db/prepared";
import { releaseIfFrozen } from "./fence";
import { readAttempts, type StoredAttempt } from "./read-attempts";

/** The event table can grow a thousandfold in a minute. A plan kept from when it was small must not scan it whole. */
const neverScan = Prisma.sql`set_config('enable_seqscan', 'off', true) AS planner`;

export type LockedAttempt = { stored: StoredAttempt; now: Date };

/**
 * Locks first, and reads in a later statement. A statement sees the events as they were when it began, so one that
 * did both would miss the batch that it had waited for: text that was shown, and then lost.
 */
export async function lockAttempt(tx: Queryable, id: string): Promise<LockedAttempt | null> {
  const [lock] = await tx.$queryRaw<{ now: Date }[]>`${prepared}
    SELECT timezone('UTC', now()) AS now, ${releaseIfFrozen}, ${neverScan}
    FROM "Attempt" WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
  const [stored] = await readAttempts(tx, Prisma.sql`${prepared} a.id = ${id}::uuid`);
  return lock && stored ? { stored, now: lock.now } : null;
}
