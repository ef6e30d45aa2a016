import { db } from "@/lib/db/client";
import { transientOrigins } from "@/lib/features";

const batch = 1000;

/** Deletes each transient conversation an hour after its last attempt ended. Replicas share the work. */
export async function deleteTransient(): Promise<void> {
  const deleted = await db().$executeRaw`
    WITH cutoff AS (SELECT timezone('UTC', now()) - interval '1 hour' AS at)
    DELETE FROM "Conversation" WHERE id IN (
      SELECT c.id FROM "Conversation" c, cutoff
      WHERE origin = ANY(${transientOrigins()}) AND c."createdAt" < cutoff.at AND NOT EXISTS (
        SELECT FROM "Attempt" WHERE id = c."headAttemptId" AND ("endedAt" IS NULL OR "endedAt" >= cutoff.at)
      ) LIMIT ${batch} FOR UPDATE OF c SKIP LOCKED
    )`;
  if (deleted === batch) await deleteTransient();
}
