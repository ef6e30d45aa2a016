import { db, type Queryable } from "@/lib/db/client";
import type { AttemptRow } from "@/lib/log/read-attempts";
import type { Recovery } from "@/lib/protocol/attempt";
import type { AdmissionState } from "../sql/lock-conversation";

/** Of an attempt that began or went on with a run: one that the person asked for, and its recoveries. */
export type RunMember = Pick<AttemptRow, "kind" | "automatic" | "model" | "endedAt" | "diagnostics">;

/** How long the process that takes a due recovery has to begin it, before any other may try. */
const claimSeconds = 3;

/** The attempts of its run that came before this one, oldest first. */
export async function earlierInRun(tx: Queryable, { id, turnId, automatic }: AttemptRow): Promise<RunMember[]> {
  if (!automatic) return [];
  const earlier = await tx.attempt.findMany({
    where: { turnId, id: { not: id } },
    select: { kind: true, automatic: true, model: true, endedAt: true, diagnostics: true },
    orderBy: { createdAt: "asc" },
  });
  return earlier.slice(earlier.findLastIndex((attempt) => !attempt.automatic));
}

/** The broken attempts whose recovery should begin now, the longest waiting first. */
export async function claimDueRecoveries(limit: number): Promise<string[]> {
  const claimed = await db().$queryRaw<{ id: string }[]>`
    UPDATE "Attempt" SET "recoverAt" = timezone('UTC', now()) + make_interval(secs => ${claimSeconds})
    WHERE id = ANY (ARRAY(
      SELECT id FROM "Attempt" WHERE "recoverAt" <= timezone('UTC', now())
      ORDER BY "recoverAt" LIMIT ${limit} FOR NO KEY UPDATE SKIP LOCKED
    )) RETURNING id`;
  return claimed.map(({ id }) => id);
}

/** A due recovery is settled once: of a Stop and the process that begins it, only the first gets true. */
export async function settleRecovery(tx: Queryable, id: string, recovery: Recovery): Promise<boolean> {
  const data = { recovery, recoverAt: null };
  return (await tx.attempt.updateMany({ where: { id, recoverAt: { not: null } }, data })).count > 0;
}

/** For whoever moves the conversation's tip: the person outranks a recovery that is still due. */
export async function cancelRecovery(tx: Queryable, { headAttemptId, recoveryDue }: AdmissionState): Promise<void> {
  if (headAttemptId && recoveryDue) await settleRecovery(tx, headAttemptId, { state: "cancelled" });
}

/** The attempt that the server began when this one broke. */
export async function successorOf(tx: Queryable, id: string): Promise<string | null> {
  const row = await tx.attempt.findUnique({ where: { id }, select: { recovery: true } });
  const recovery = row?.recovery as Recovery | null | undefined;
  return recovery?.state === "begun" ? recovery.attemptId : null;
}
