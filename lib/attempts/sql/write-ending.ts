import type { Queryable } from "@/lib/db/client";
import { prepared } from "@/lib/db/prepared-statements";
import type { Attempt } from "@/lib/protocol/attempt";

/** Puts an attempt's content into its row, which the caller has locked. A trigger deletes its events. */
export async function writeEnding(tx: Queryable, attempt: Attempt): Promise<void> {
  const { recovery } = attempt;
  await tx.$executeRaw`${prepared}
    UPDATE "Attempt" SET
      status = ${attempt.status}::"Status", reason = ${attempt.reason}, outcome = ${attempt.outcome},
      "lastSeq" = ${attempt.lastSeq}, text = ${attempt.text}, reasoning = ${attempt.reasoning},
      refusal = ${attempt.refusal}, diagnostics = ${JSON.stringify(attempt.diagnostics)}::jsonb,
      structured = ${attempt.structured && JSON.stringify(attempt.structured)}::json,
      recovery = ${recovery && JSON.stringify(recovery)}::json,
      "recoverAt" = ${recovery?.state === "due" ? recovery.at : null}::timestamp,
      sources = ${JSON.stringify(attempt.sources)}::json, "ownerId" = NULL, "endedAt" = timezone('UTC', now())
    WHERE id = ${attempt.id}::uuid`;
}
