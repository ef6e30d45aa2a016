import { endAttempt } from "@/lib/attempts/end";
import { processRuntime } from "@/lib/attempts/runtime";
import { config } from "@/lib/config";
import { SetupError } from "@/lib/config/setup-error";
import { restoreBackup } from "@/lib/db/backup/restore";
import { db } from "@/lib/db/client";
import { withDatabase } from "./database";
import { migrationsFolder } from "./paths";

const restored = { code: "restored", message: "The data was restored from a backup." };

/**
 * Life went on after the backup, so a call that was only requested then may have run since. It takes its key like one
 * that started. Every live attempt gets an owner without a lease: if this command dies before it has ended them all,
 * the next server ends the rest. Nothing is recovered or sent from the queue, since that too may have happened.
 * This runs on the backup's own schema, which may be from before there was a queue.
 */
const settle = `
  UPDATE "ToolCall" c SET state = 'unknown', approval = nullif(approval, 'pending'), "rerunBy" = NULL,
    "claimedKey" = CASE
      WHEN "sideEffects" AND NOT EXISTS (SELECT FROM "ToolCall" WHERE "claimedKey" = c."idempotencyKey")
      THEN "idempotencyKey" ELSE "claimedKey" END
  WHERE state IN ('requested', 'started');
  UPDATE "Attempt" SET "ownerId" = gen_random_uuid() WHERE "endedAt" IS NULL;
  DELETE FROM "Lease";
  DO $$ BEGIN
    IF to_regclass('"QueuedMessage"') IS NULL THEN RETURN; END IF;
    UPDATE "Attempt" SET recover = false WHERE "endedAt" IS NULL;
    UPDATE "Attempt" SET recovery = '${JSON.stringify({ state: "gave_up", ...restored })}', "recoverAt" = NULL
    WHERE "recoverAt" IS NOT NULL;
    UPDATE "QueuedMessage" SET state = 'held', held = '${JSON.stringify(restored)}' WHERE state = 'waiting';
    DELETE FROM "Activity";
  END $$`;

export async function restore(path: string, { overwrite = false }: { overwrite?: boolean }): Promise<void> {
  // Each ending would print a line of JSON.
  config().settings.HOLDFAST_LOG_LEVEL = "error";
  await withDatabase(async (url) => {
    const { createdAt } = await restoreBackup(url, path, { migrationsFolder, overwrite, settle }).catch((error) => {
      throw error instanceof SetupError ? error : new SetupError(`Cannot restore ${path}: ${error.message}`);
    });
    const live = await db().attempt.findMany({ where: { endedAt: null }, select: { id: true } });
    for (const { id } of live)
      await endAttempt(processRuntime(), id, { kind: "broken", reason: "unfinished_in_backup" });
    await db().$disconnect();
    console.log(`Restored the backup of ${createdAt}. Answers that were in progress then, now ended: ${live.length}.`);
  });
}
