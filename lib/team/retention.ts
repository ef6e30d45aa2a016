import { setTimeout as sleep } from "node:timers/promises";
import { expireUnsent } from "@/lib/attachments/store";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { logError } from "@/lib/telemetry/logger";
import { audit } from "./audit";

const everyMs = 3_600_000;
/** Conversations in one transaction, each with all that hangs from it. */
const batchSize = 50;

/** Every replica runs this, at start-up and then each hour. */
export async function sweepUntil(stop: AbortSignal): Promise<void> {
  while (!stop.aborted) {
    await sweep(stop).catch((error) => logError("could not delete what has expired", error));
    await sleep(everyMs, undefined, { ref: false });
  }
}

export async function sweep(stop?: AbortSignal): Promise<void> {
  const now = new Date();
  await expireUnsent();
  await db().session.deleteMany({ where: { expiresAt: { lt: now } } });
  await db().invitation.deleteMany({ where: { expiresAt: { lt: now } } });
  await db().passwordTries.deleteMany({ where: { resetsAt: { lt: now } } });

  const days = config().settings.HOLDFAST_RETENTION_DAYS;
  if (!days) return;
  let count = 0;
  // Going on from the last id reads the table once, however many batches it takes.
  for (let after: string | undefined = "00000000-0000-0000-0000-000000000000"; after && !stop?.aborted; ) {
    const ids = await deleteIdle(days, after);
    count += ids.length;
    after = ids.sort().at(-1);
  }
  if (count > 0) await audit({ email: "retention" }, "conversations.expired", "", `${count} idle for ${days} days`);
}

/** A locked row is another replica's batch, or a conversation that is just getting a new turn. */
async function deleteIdle(days: number, after: string): Promise<string[]> {
  const rows = await db().$queryRaw<{ id: string }[]>`
    WITH idle AS MATERIALIZED (
      SELECT id FROM "Conversation" c
      WHERE id > ${after}::uuid AND "updatedAt" < timezone('UTC', now()) - make_interval(days => ${days}::int)
        AND NOT EXISTS (SELECT FROM "Attempt" WHERE "conversationId" = c.id AND "endedAt" IS NULL AND "ownerId" IS NOT NULL)
      ORDER BY id LIMIT ${batchSize} FOR UPDATE SKIP LOCKED
    )
    DELETE FROM "Conversation" c USING idle WHERE c.id = idle.id RETURNING c.id`;
  return rows.map(({ id }) => id);
}
