import { Prisma } from "@/lib/db/generated/client";

/** The right to write to an attempt. It lapses when the attempt ends, waits for approval or gets a new epoch. */
export type Fence = { id: string; ownerId: string; epoch: number };

/** Locks the attempt's row and yields its id, or yields nothing once the fence has lapsed. */
export function whileHeld({ id, ownerId, epoch }: Fence): Prisma.Sql {
  return Prisma.sql`
    SELECT id FROM "Attempt"
    WHERE id = ${id}::uuid AND "ownerId" = ${ownerId}::uuid AND epoch = ${epoch} AND "endedAt" IS NULL
    FOR NO KEY UPDATE`;
}

/** A process that freezes inside a transaction must not keep its locks. Local, so that it suits PgBouncer. */
export const releaseIfFrozen = Prisma.sql`set_config('idle_in_transaction_session_timeout', '4s', true)`;
