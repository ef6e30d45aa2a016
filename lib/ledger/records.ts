import { db, type Queryable } from "@/lib/db/client";
import type { Turn } from "@/lib/db/generated/client";
import { type Fence, whileHeld } from "@/lib/log/fence";
import type { AttemptRow, CallRow } from "@/lib/log/read-attempts";
import { notFound } from "@/lib/protocol/error";
import type { ToolReply } from "@/lib/tools/tool";

// Every write here is safe to send again after an outage.

export type OwnCall = CallRow & { attempt: AttemptRow & { turn: Turn } };

export async function ownCall(userId: string, id: string): Promise<OwnCall> {
  const include = { attempt: { include: { turn: true } } };
  const call = await db().toolCall.findFirst({ where: { id, attempt: { userId } }, include });
  if (!call) throw notFound("tool call");
  return call;
}

/** Those of other attempts at this turn and at its edited versions, which all follow the same attempt. */
export function otherSideEffects(
  attemptId: string,
  { conversationId, followsId }: Turn,
  tx: Queryable = db(),
): Promise<CallRow[]> {
  return tx.toolCall.findMany({
    where: { sideEffects: true, attempt: { id: { not: attemptId }, turn: { conversationId, followsId } } },
  });
}

export async function recordCalls(fence: Fence, calls: CallRow[]): Promise<boolean> {
  const held = await db().$queryRaw<unknown[]>`
    WITH held AS (${whileHeld(fence)}), recorded AS (
      INSERT INTO "ToolCall"
      SELECT c.* FROM held, json_populate_recordset(NULL::"ToolCall", ${JSON.stringify(calls)}::json) c
      ON CONFLICT (id) DO NOTHING
    )
    SELECT id FROM held`;
  return held.length > 0;
}

/**
 * `requested` becomes `started` only under the fence, and a side effect only by claiming its key, which is unique.
 * A row that is already `started` under a fence that still holds was started by us.
 */
export async function startCall(fence: Fence, id: string): Promise<boolean> {
  const started = await db().$executeRaw`
    WITH held AS (${whileHeld(fence)})
    UPDATE "ToolCall" c SET state = 'started', "claimedKey" = CASE WHEN "sideEffects" THEN "idempotencyKey" END
    FROM held WHERE c.id = ${id}::uuid AND c."attemptId" = held.id AND state IN ('requested', 'started')`;
  return started > 0;
}

/** Settles a call that will not be started after all. */
export async function skipCall(fence: Fence, { id, state, result, reused }: CallRow): Promise<boolean> {
  const skipped = await db().$executeRaw`
    WITH held AS (${whileHeld(fence)})
    UPDATE "ToolCall" c SET state = ${state}::"ToolCallState", result = ${result}, reused = ${reused}
    FROM held WHERE c.id = ${id}::uuid AND c."attemptId" = held.id`;
  return skipped > 0;
}

/**
 * For a call that the person has approved. An earlier call with its key may have succeeded while they decided, and is
 * then returned. One whose outcome is still unknown gives up the key.
 */
export async function takeOverKey({ id, idempotencyKey }: CallRow, turnId: string): Promise<CallRow | null> {
  await db().toolCall.updateMany({
    where: { claimedKey: idempotencyKey, id: { not: id }, state: { not: "succeeded" } },
    data: { claimedKey: null },
  });
  return db().toolCall.findFirst({ where: { idempotencyKey, state: "succeeded", attempt: { turnId } } });
}

/**
 * Unfenced, because the tool's own reply counts whenever it comes, even over the person's guess (`resolved`).
 * A call that was run again can get two replies. A success then stands, and a failure says nothing of the other run.
 */
export async function recordReply(id: string, { outcome, text }: ToolReply): Promise<void> {
  const failed = outcome !== "success";
  await db().$executeRaw`
    UPDATE "ToolCall" SET state = ${failed ? "failed" : "succeeded"}::"ToolCallState", result = ${text},
      resolved = false, "heardAt" = NULL, "noEffect" = ${outcome === "refused"} AND reruns = 0,
      "claimedKey" = CASE WHEN NOT ${failed} THEN "claimedKey" END
    WHERE id = ${id}::uuid AND (state IN ('started', 'unknown') OR resolved OR (state = 'failed' AND NOT ${failed}))`;
}

export async function recordSilence(id: string): Promise<void> {
  await db().toolCall.updateMany({ where: { id, state: "started" }, data: { state: "unknown" } });
}

export async function recordHeard(calls: CallRow[], heardAt: Date): Promise<void> {
  const ids = calls.map(({ id }) => id);
  await db().toolCall.updateMany({ where: { id: { in: ids }, heardAt: null }, data: { heardAt } });
}

/** At its attempt's end, a call that never started is abandoned, and one with no reply yet is unknown. */
export async function closeCalls(tx: Queryable, calls: CallRow[]): Promise<CallRow[]> {
  const open = calls.find(({ state }) => state === "requested" || state === "started");
  if (!open) return calls;
  await tx.$executeRaw`
    UPDATE "ToolCall" SET approval = nullif(approval, 'pending'),
      state = (CASE state WHEN 'requested' THEN 'abandoned' ELSE 'unknown' END)::"ToolCallState"
    WHERE "attemptId" = ${open.attemptId}::uuid AND state IN ('requested', 'started')`;
  return tx.toolCall.findMany({ where: { attemptId: open.attemptId }, orderBy: { position: "asc" } });
}
