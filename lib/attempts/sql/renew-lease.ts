import { reservedDb } from "@/lib/db/client";
import type { Fence } from "@/lib/log/fence";

/**
 * Renews the lease, and lists the live attempts that nobody seems to run: a dead process's, and any of our own that lost its runner.
 * It also tidies up: a call that a dead process was running for "Run it again" becomes unknown, and old leases go.
 */
export function renewLease(processId: string, seconds: number, running: string[]): Promise<Fence[]> {
  return reservedDb().$queryRaw<Fence[]>`
    WITH renewed AS (
      INSERT INTO "Lease" VALUES (${processId}::uuid, now() + make_interval(secs => ${seconds}))
      ON CONFLICT ("processId") DO UPDATE SET "expiresAt" = excluded."expiresAt"
    ), orphaned AS (
      UPDATE "ToolCall" SET state = 'unknown' WHERE state = 'started' AND "rerunBy" <> ${processId}::uuid
        AND "rerunBy" NOT IN (SELECT "processId" FROM "Lease" WHERE "expiresAt" > now())
    ), forgotten AS (
      DELETE FROM "Lease" WHERE "expiresAt" < now() - interval '1 day' AND "processId" <> ${processId}::uuid
    )
    SELECT id, "ownerId", epoch FROM "Attempt"
    WHERE "endedAt" IS NULL AND "ownerId" IS NOT NULL AND CASE
      WHEN "ownerId" = ${processId}::uuid THEN id NOT IN (SELECT unnest(${running}::uuid[]))
      ELSE "ownerId" NOT IN (SELECT "processId" FROM "Lease" WHERE "expiresAt" > now())
    END`;
}
