import { cancelRecovery } from "@/lib/attempts/recovery/records";
import { withTipLeft } from "@/lib/attempts/sql/insert-attempt";
import { lockConversation } from "@/lib/attempts/sql/lock-conversation";
import { db, type Queryable } from "@/lib/db/client";
import { attemptsAtTurns } from "@/lib/log/read-attempts";
import { toAttempt } from "@/lib/log/to-attempt";
import { walkBranch } from "@/lib/prompt/walk-branch";
import type { Attempt } from "@/lib/protocol/attempt";
import { chainOf } from "@/lib/protocol/branch";
import type { Conversation, Place, Turn } from "@/lib/protocol/conversation";
import { ApiError, notFound } from "@/lib/protocol/error";

/** The last turns of the branch that ends at the attempt `tip`. */
export async function readBranch(
  conversationId: string,
  tip: string | null,
  limit = 30,
): Promise<Pick<Conversation, "turns" | "nextCursor">> {
  const steps = tip ? await walkBranch(conversationId, tip, { turns: limit }) : [];
  const attempts = await attemptsAtTurns(steps.map(({ turnId }) => turnId));
  const followed = [...attempts.values()].flat().map(({ id }) => id);
  const neighbours = await db().turn.findMany({
    where: { conversationId, OR: [{ followsId: { in: followed } }, { followsId: steps[0]?.followsId ?? null }] },
    select: { id: true, followsId: true },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  const following = new Map(neighbours.map(({ followsId }): [string | null, string[]] => [followsId, []]));
  for (const { id, followsId } of neighbours) following.get(followsId)?.push(id);
  const followers = (id: string | null): string[] => following.get(id) ?? [];

  const turns = steps.map(({ turnId, attemptId, followsId, ...row }): Turn => {
    const own = attempts.get(turnId)?.map(toAttempt) ?? [];
    const continued = new Set(own.map(({ continuesId }) => continuesId));
    // An attempt that was only retried or continued leads nowhere of its own.
    const leadsSomewhere = ({ id, status }: Attempt): boolean =>
      id === attemptId ||
      id === own.at(-1)?.id ||
      followers(id).length > 0 ||
      (status === "completed" && !continued.has(id));
    return {
      id: turnId,
      text: row.text,
      schema: row.schema as Turn["schema"],
      attachments: row.attachments as Turn["attachments"],
      presetId: row.presetId,
      attempts: own,
      currentAttemptId: attemptId,
      versions: followers(followsId),
      alternatives: own.filter(leadsSomewhere).map(({ id }) => id),
    };
  });
  return { turns, nextCursor: steps[0]?.followsId ?? null };
}

/** The end of a branch that shows a place: the current one if it does, else the one that was last left. */
export async function findTipShowing(conversationId: string, headId: string | null, place: Place): Promise<string> {
  const attempts = await attemptsAt(db(), conversationId, place.turnId);
  // An attempt stays on screen under those that continue it.
  const showing = attempts.filter(
    ({ id }) => !place.attemptId || chainOf(attempts, id).some((link) => link.id === place.attemptId),
  );
  return findTip(db(), conversationId, headId, showing);
}

/** Makes the current branch run through a place, and on to where the person last was below it. Nothing else changes. */
export async function moveToBranch(userId: string, conversationId: string, place: Place): Promise<void> {
  await db().$transaction(async (tx) => {
    // The locks that an attempt begins under, so that a new turn never follows a branch that is being left.
    const state = await lockConversation(tx, userId, conversationId);
    const { headAttemptId, busy } = state;
    const attempts = await attemptsAt(tx, conversationId, place.turnId);
    const named = attempts.filter(({ id }) => !place.attemptId || id === place.attemptId);
    const tip = await findTip(tx, conversationId, headAttemptId, named);
    if (tip === headAttemptId) return;
    if (busy) {
      throw new ApiError(
        409,
        "attempt_live",
        "An answer is in progress on the current branch. Stop it, or wait for it.",
      );
    }
    await cancelRecovery(tx, state);
    await tx.$executeRaw`
      UPDATE "Conversation" SET "leftTipIds" = ${withTipLeft}, "headAttemptId" = ${tip}::uuid, "readAttemptId" = ${tip}::uuid
      WHERE id = ${conversationId}::uuid`;
  });
}

type Link = Pick<Attempt, "id" | "continuesId">;

function attemptsAt(tx: Queryable, conversationId: string, turnId: string): Promise<Link[]> {
  return tx.attempt.findMany({ where: { conversationId, turnId }, select: { id: true, continuesId: true } });
}

/** Out of these attempts and all below them: the head if it is one, else the tip that was last left, else the newest. */
async function findTip(tx: Queryable, conversationId: string, headId: string | null, from: Link[]): Promise<string> {
  const [tip] = await tx.$queryRaw<{ id: string }[]>`
    WITH RECURSIVE below AS (
      SELECT id, "createdAt", 0 AS depth FROM "Attempt" WHERE id = ANY(${from.map(({ id }) => id)}::uuid[])
      UNION ALL
      SELECT a.id, a."createdAt", below.depth + 1 FROM below, LATERAL (
        -- OFFSET keeps this an index lookup. Planned as a join, it can read the whole conversation at every step.
        SELECT id FROM "Turn" WHERE "conversationId" = ${conversationId}::uuid AND "followsId" = below.id OFFSET 0
      ) t JOIN "Attempt" a ON a."turnId" = t.id
    )
    SELECT id FROM below ORDER BY id = ${headId}::uuid DESC,
      array_position((SELECT "leftTipIds" FROM "Conversation" WHERE id = ${conversationId}::uuid), id), "createdAt" DESC, depth DESC LIMIT 1`;
  if (!tip) throw notFound("place in this conversation");
  return tip.id;
}
