import { db } from "@/lib/db/client";
import { type Fence, whileHeld } from "@/lib/log/fence";
import type { LoggedEvent } from "@/lib/protocol/events";

export const parked: LoggedEvent = { type: "attempt.status", status: "awaiting_approval" };

/** Logs the wait for approval and gives up the attempt, in one step. False if the fence had lapsed. */
export async function parkAttempt(fence: Fence): Promise<boolean> {
  const logged = await db().$executeRaw`
    WITH released AS (
      UPDATE "Attempt" SET status = 'awaiting_approval', "ownerId" = NULL, "lastSeq" = "lastSeq" + 1
      WHERE id IN (${whileHeld(fence)}) RETURNING id, "lastSeq"
    )
    INSERT INTO "Event" ("attemptId", seq, data) SELECT id, "lastSeq", ${JSON.stringify(parked)}::json FROM released`;
  return logged > 0;
}
