import { addAbortListener } from "node:events";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { prepared } from "@/lib/db/prepared-statements";
import type { Activity } from "@/lib/protocol/activity";
import { ApiError } from "@/lib/protocol/error";
import type { Sink } from "./subscription";

/** `signedIn` is asked before anything is sent, so a quiet stream costs Postgres nothing. */
type Listener = { sink: Sink<Activity>; signedIn: () => Promise<boolean> };

/** `access` means that one of the person's sign-ins or keys may have ended. */
type Noted = Activity | { type: "access" };

const keptSeconds = 60;
const maxPerUser = 100;

/** Tells the people who are connected to this process what has changed for them, on any replica. */
export class ActivityHub {
  #byUser = new Map<string, Set<Listener>>();
  #count = 0;
  /** The transactions that the last poll could see. */
  #snapshot: string | null = null;
  #polledAt = performance.now();

  listen(userId: string, listener: Listener): void {
    const listeners = this.#byUser.get(userId) ?? new Set();
    if (this.#count >= config().settings.HOLDFAST_MAX_STREAMS || listeners.size >= maxPerUser) {
      listener.sink.close();
      throw new ApiError(503, "too_many_streams", "Too many activity streams are open. Try again shortly.", 2);
    }
    this.#byUser.set(userId, listeners.add(listener));
    this.#count++;
    addAbortListener(listener.sink.closed, () => {
      this.#count--;
      listeners.delete(listener);
      if (listeners.size === 0) this.#byUser.delete(userId);
    });
  }

  /** One query, however many listen, for what has been committed since the last. */
  async poll(): Promise<void> {
    const [{ snapshot, noted }] = await db().$queryRaw<
      [{ snapshot: string; noted: Record<string, Noted[]> | null }]
    >`${prepared}
      SELECT pg_current_snapshot()::text AS snapshot, json_object_agg("userId", events) AS noted FROM (
        SELECT "userId", json_agg(json_strip_nulls(json_build_object(
          'type', type, 'conversationId', "conversationId", 'attemptId', "attemptId", 'status', status
        )) ORDER BY id) AS events
        FROM "Activity", CAST(${this.#snapshot}::text AS pg_snapshot) last
        WHERE xid >= pg_snapshot_xmin(last)::text::bigint AND NOT pg_visible_in_snapshot(xid::text::xid8, last)
        GROUP BY "userId"
      ) by_user`;
    // What this process missed during an outage may have been deleted since. A browser that reconnects reads again.
    if (performance.now() - this.#polledAt > (keptSeconds * 1000) / 2) this.closeAll();
    this.#snapshot = snapshot;
    this.#polledAt = performance.now();
    await Promise.all(
      Object.entries(noted ?? {}).flatMap(([userId, events]) =>
        [...(this.#byUser.get(userId) ?? [])].map((listener) => tell(listener, events)),
      ),
    );
  }

  async forgetOld(): Promise<void> {
    await db().$executeRaw`DELETE FROM "Activity" WHERE at < now() - make_interval(secs => ${keptSeconds})`;
  }

  closeAll(): void {
    for (const listeners of this.#byUser.values()) for (const { sink } of listeners) sink.close();
  }
}

async function tell({ sink, signedIn }: Listener, noted: Noted[]): Promise<void> {
  if (!(await signedIn().catch(() => false))) return sink.close();
  const events = noted.filter((event) => event.type !== "access");
  if (events.length > 0) sink.send(events);
}
