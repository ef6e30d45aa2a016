import { randomUUID } from "node:crypto";
import { db, type Queryable } from "@/lib/db/client";
import { sqlState } from "@/lib/db/errors";
import { ApiError } from "@/lib/protocol/error";
import { callerLeft } from "@/lib/team/slow-queue";

/** The slowest search of a million messages takes 3 s. docs/deploy.md states the limit. */
export const searchLimits = { statementMs: 10_000 };

const queryCanceled = "57014";

/** A transaction whose statements Postgres gives up when they take too long, or as soon as `signal` aborts. */
export function searchTransaction<T>(search: (tx: Queryable) => Promise<T>, signal: AbortSignal): Promise<T> {
  const name = `holdfast search ${randomUUID()}`;
  return db().$transaction(async (tx) => {
    await tx.$executeRaw`
      SELECT set_config('application_name', ${name}, true),
        set_config('statement_timeout', ${String(searchLimits.statementMs)}, true)`;
    let cancelling: Promise<unknown> | undefined;
    const cancel = (): void => {
      // If this fails, the time limit still ends the statement.
      cancelling = Promise.allSettled([
        db().$executeRaw`SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE application_name = ${name}`,
      ]);
    };
    signal.addEventListener("abort", cancel);
    try {
      signal.throwIfAborted();
      return await search(tx);
    } catch (error) {
      if (signal.aborted) throw callerLeft();
      if (sqlState(error) !== queryCanceled) throw error;
      throw new ApiError(422, "search_too_slow", "This search took too long. Try longer or less common words.");
    } finally {
      signal.removeEventListener("abort", cancel);
      // Keep the connection until then, or the cancellation could hit whoever gets it next.
      await cancelling;
    }
  });
}
