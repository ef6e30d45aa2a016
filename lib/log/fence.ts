import type { Queryable } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";

/** An owner's right to write to an attempt. It lapses when the attempt ends, waits for approval or gets a new epoch. */
export type Fence = { id: string; ownerId: string; epoch: number };

/** The fence, as a condition on the attempt `a`. IS TRUE keeps the planner from reading all live attempts to find it. */
export function isHeld(ownerId: string, epoch: number | Prisma.Sql): Prisma.Sql {
  return Prisma.sql`(a."ownerId" = ${ownerId}::uuid AND a.epoch = ${epoch} AND a."endedAt" IS NULL) IS TRUE`;
}

/** Locks the attempt's row and yields its id, or yields nothing once the fence has lapsed. */
export function whileHeld({ id, ownerId, epoch }: Fence): Prisma.Sql {
  return Prisma.sql`SELECT id FROM "Attempt" a WHERE id = ${id}::uuid AND ${isHeld(ownerId, epoch)} FOR NO KEY UPDATE`;
}

/** The `lastSeq` of each of these attempts that the owner still holds, by id. */
export async function readHeld(client: Queryable, ownerId: string, fences: Fence[]): Promise<Map<string, number>> {
  const rows = await client.$queryRaw<{ id: string; lastSeq: number }[]>`
    SELECT id, "lastSeq" FROM json_to_recordset(${JSON.stringify(fences)}::json) AS fence(id uuid, epoch int)
    JOIN "Attempt" a USING (id) WHERE ${isHeld(ownerId, Prisma.sql`fence.epoch`)}`;
  return new Map(rows.map(({ id, lastSeq }) => [id, lastSeq]));
}
