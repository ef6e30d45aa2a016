import { db } from "@/lib/db/client";
import { prepared } from "@/lib/db/prepared";

export type Step = { turnId: string; attemptId: string; followsId: string | null };

type Reach = { turns?: number; bytes?: number };

/** The branch that ends at an attempt, oldest turn first. It walks back only as far as `reach` needs. */
export function walkBranch(conversationId: string, attemptId: string, reach: Reach): Promise<Step[]> {
  const { turns = Number.MAX_SAFE_INTEGER, bytes = Number.MAX_SAFE_INTEGER } = reach;
  return db().$queryRaw<Step[]>`${prepared}
    WITH RECURSIVE branch AS (
      SELECT NULL::uuid AS "turnId", NULL::uuid AS "attemptId", ${attemptId}::uuid AS "followsId",
        0 AS turns, 0::bigint AS bytes
      UNION ALL
      SELECT t.id, a.id, t."followsId", turns + 1, bytes + octet_length(t.text) + octet_length(a.text)
      FROM branch JOIN "Attempt" a ON a.id = branch."followsId" JOIN "Turn" t ON t.id = a."turnId"
      WHERE a."conversationId" = ${conversationId}::uuid AND turns < ${turns}::bigint AND bytes < ${bytes}::bigint
    )
    SELECT "turnId", "attemptId", "followsId" FROM branch WHERE turns > 0 ORDER BY turns DESC`;
}
