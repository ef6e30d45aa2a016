import type { Queryable } from "@/lib/db/client";
import { prepared } from "@/lib/db/prepared";
import type { Attempt } from "@/lib/protocol/attempt";

/** Moves an attempt's content from its events into its row. The caller holds the row's lock. */
export async function writeEnding(tx: Queryable, attempt: Attempt): Promise<void> {
  await tx.$executeRaw`${prepared}
    WITH folded AS (DELETE FROM "Event" WHERE "attemptId" = ${attempt.id}::uuid)
    UPDATE "Attempt" SET
      status = ${attempt.status}::"Status", reason = ${attempt.reason}, outcome = ${attempt.outcome},
      "lastSeq" = ${attempt.lastSeq}, text = ${attempt.text}, reasoning = ${attempt.reasoning},
      refusal = ${attempt.refusal}, diagnostics = ${JSON.stringify(attempt.diagnostics)}::jsonb,
      structured = ${attempt.structured && JSON.stringify(attempt.structured)}::json,
      "ownerId" = NULL, "endedAt" = timezone('UTC', now())
    WHERE id = ${attempt.id}::uuid`;
}
