import type { Queryable } from "@/lib/db/client";
import { Prisma, type Turn } from "@/lib/db/generated/client";
import { prepared } from "@/lib/db/prepared-statements";
import { type AttemptRow, attemptColumns } from "@/lib/log/read-attempts";
import type { Attachment } from "@/lib/protocol/attachment";
import { truncate } from "@/lib/protocol/text";

type Given = Pick<
  AttemptRow,
  | "id"
  | "userId"
  | "kind"
  | "continuesId"
  | "model"
  | "effort"
  | "recover"
  | "automatic"
  | "ownerId"
  | "requestKey"
  | "requestHash"
>;

export const withTipLeft = Prisma.sql`("headAttemptId" || array_remove("leftTipIds", "headAttemptId"))[1:50]`;

/** Writes the attempt and, if it is new, its turn, and makes it the tip of the conversation's current branch. */
export async function insertAttempt(tx: Queryable, turn: Turn, attempt: Given): Promise<AttemptRow> {
  const structured = turn.schema ? { state: "draft", errors: [] } : null;
  const json = (value: unknown): string | null => (value === null ? null : JSON.stringify(value));
  const [row] = await tx.$queryRaw<[AttemptRow]>`${prepared}
    WITH turn AS (
      INSERT INTO "Turn" (id, "conversationId", "followsId", depth, text, schema, attachments, "presetId")
      SELECT ${turn.id}::uuid, ${turn.conversationId}::uuid, ${turn.followsId}::uuid, ${turn.depth}::int, ${turn.text},
        ${json(turn.schema)}::json, ${json(turn.attachments)}::json, ${turn.presetId}::uuid
      WHERE ${attempt.kind === "initial"}
    ), tip AS (
      UPDATE "Conversation" SET "headAttemptId" = ${attempt.id}::uuid, "updatedAt" = timezone('UTC', now()),
        "leftTipIds" = CASE WHEN "headAttemptId" IS DISTINCT FROM ${turn.followsId}::uuid THEN ${withTipLeft} ELSE "leftTipIds" END,
        archived = archived AND ${attempt.automatic},
        title = coalesce(nullif(title, ''), ${titleOf(turn)})
      WHERE id = ${turn.conversationId}::uuid
    )
    INSERT INTO "Attempt" (
      id, "turnId", "conversationId", "userId", kind, "continuesId", model, effort, "ownerId", structured,
      recover, automatic, "requestKey", "requestHash"
    ) VALUES (
      ${attempt.id}::uuid, ${turn.id}::uuid, ${turn.conversationId}::uuid, ${attempt.userId}, ${attempt.kind}::"AttemptKind",
      ${attempt.continuesId}::uuid, ${attempt.model}, ${attempt.effort}::"Effort",
      ${attempt.ownerId}::uuid, ${json(structured)}::json,
      ${attempt.recover}, ${attempt.automatic}, ${attempt.requestKey}, ${attempt.requestHash}
    ) RETURNING ${attemptColumns}`;
  return row;
}

function titleOf({ text, attachments }: Turn): string {
  const words = text.trim() || ((attachments as Attachment[])[0]?.name ?? "");
  return truncate(truncate(words, 500).replace(/\s+/g, " "), 60);
}
