import type { Queryable } from "@/lib/db/client";
import { prepared } from "@/lib/db/prepared";
import type { Attempt } from "@/lib/protocol/attempt";
import type { Facts } from "@/lib/telemetry/facts";
import { recordEnded } from "@/lib/usage/records";
import type { StoredAttempt } from "./read-attempts";

/**
 * Puts an attempt's content into its row, and records it. A trigger deletes its events. This applies only if the
 * attempt is still as it was `read`, and otherwise gives nothing.
 */
export async function writeEnding(
  client: Queryable,
  read: StoredAttempt,
  attempt: Attempt,
  facts: Facts,
): Promise<{ lab: boolean } | undefined> {
  const [recorded] = await client.$queryRaw<{ lab: boolean }[]>`${prepared}
    WITH ended AS (
      UPDATE "Attempt" SET
        status = ${attempt.status}::"Status", reason = ${attempt.reason}, outcome = ${attempt.outcome},
        "lastSeq" = ${attempt.lastSeq}, text = ${attempt.text}, reasoning = ${attempt.reasoning},
        refusal = ${attempt.refusal}, diagnostics = ${JSON.stringify(attempt.diagnostics)}::jsonb,
        structured = ${attempt.structured && JSON.stringify(attempt.structured)}::json,
        "ownerId" = NULL, "endedAt" = timezone('UTC', now())
      WHERE id = ${read.id}::uuid AND "lastSeq" = ${read.lastSeq} AND "endedAt" IS NULL
        AND epoch = ${read.epoch} AND "ownerId" IS NOT DISTINCT FROM ${read.ownerId}::uuid
      RETURNING "conversationId"
    )
    ${recordEnded(facts, attempt.model, read.userId)}`;
  return recorded;
}
