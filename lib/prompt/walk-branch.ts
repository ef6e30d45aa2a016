import { db } from "@/lib/db/client";
import type { Turn } from "@/lib/db/generated/client";
import { prepared } from "@/lib/db/prepared-statements";

/** A turn, and which of its attempts the branch runs through. */
export type Step = Pick<Turn, "followsId" | "text" | "schema" | "attachments" | "presetId"> & {
  turnId: string;
  attemptId: string;
};

type Reach = { turns?: number; bytes?: number };

/** The branch that ends at an attempt, oldest turn first. It walks back only as far as `reach` needs. */
export function walkBranch(conversationId: string, attemptId: string, reach: Reach): Promise<Step[]> {
  const { turns = Number.MAX_SAFE_INTEGER, bytes = Number.MAX_SAFE_INTEGER } = reach;
  return db().$queryRaw<Step[]>`${prepared}
    WITH RECURSIVE branch AS (
      SELECT NULL::uuid AS "turnId", NULL::uuid AS "attemptId", ${attemptId}::uuid AS "followsId",
        '' AS text, NULL::json AS schema, NULL::json AS attachments, NULL::uuid AS "presetId", 0 AS turns, 0::bigint AS bytes
      UNION ALL
      SELECT t.id, a.id, t."followsId", t.text, t.schema, t.attachments, t."presetId",
        turns + 1, bytes + octet_length(t.text) + octet_length(a.text)
      -- OFFSET keeps each step a lookup. As a join, it would read the whole table until that was large.
      FROM branch,
        LATERAL (SELECT id, "turnId", "conversationId", text FROM "Attempt" WHERE id = branch."followsId" OFFSET 0) a,
        LATERAL (SELECT * FROM "Turn" WHERE id = a."turnId" OFFSET 0) t
      WHERE a."conversationId" = ${conversationId}::uuid AND turns < ${turns}::bigint AND bytes < ${bytes}::bigint
    )
    SELECT "turnId", "attemptId", "followsId", text, schema, attachments, "presetId"
    FROM branch WHERE turns > 0 ORDER BY turns DESC`;
}
