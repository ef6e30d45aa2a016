import { db, type Queryable } from "@/lib/db/client";
import { ownCall } from "@/lib/ledger/records";
import type { StoredAttempt } from "@/lib/log/read-attempts";
import { findAttempt, ownAttempt } from "@/lib/log/read-attempts";
import { callEvent, toAttempt } from "@/lib/log/to-attempt";
import type { Attempt } from "@/lib/protocol/attempt";
import { ApiError, notFound } from "@/lib/protocol/error";
import type { LoggedEvent } from "@/lib/protocol/events";
import { numbered } from "@/lib/protocol/events";
import { modelOf } from "./commands";
import { launch } from "./runner";
import type { Runtime } from "./runtime";
import { lockLiveAttempt } from "./sql/lock-attempt";

type Decision = "approve" | "deny";

const resumed: LoggedEvent = { type: "attempt.status", status: "streaming" };

/** Records the person's decision. With the last one that the attempt waits for, this process takes the attempt up. */
export async function decideCall(
  runtime: Runtime,
  userId: string,
  callId: string,
  decision: Decision,
): Promise<Attempt> {
  const { attempt } = await ownCall(userId, callId);
  runtime.checkRoom();
  const model = await modelOf(attempt);
  const deciding = db()
    .$transaction((tx) => decide(tx, runtime.processId, attempt.id, callId, decision))
    .then((decided) => {
      if (!decided) return;
      const { stored, events } = decided;
      runtime.hub.publish(stored.id, numbered(stored.id, stored.lastSeq - events.length, events));
      if (stored.ownerId) launch(runtime, { stored, turn: attempt.turn, model });
    });
  await runtime.track(attempt.id, deciding);
  return toAttempt(await ownAttempt(userId, attempt.id));
}

async function decide(
  tx: Queryable,
  processId: string,
  attemptId: string,
  callId: string,
  decision: Decision,
): Promise<{ stored: StoredAttempt; events: LoggedEvent[] } | null> {
  await lockLiveAttempt(tx, attemptId);
  const stored = await findAttempt(attemptId, tx);
  const call = stored?.calls.find(({ id }) => id === callId);
  if (!stored || !call) throw notFound("tool call");
  // The same decision again, as from a double click, changes nothing.
  if (decision === "approve" ? call.approval === "granted" : call.state === "denied") return null;
  if (call.approval !== "pending" || stored.status !== "awaiting_approval") {
    throw new ApiError(409, "not_awaiting_approval", "This tool call is not waiting for approval.");
  }

  const data =
    decision === "approve" ? ({ approval: "granted" } as const) : ({ approval: null, state: "denied" } as const);
  const decided = await tx.toolCall.update({ where: { id: callId }, data });
  const calls = stored.calls.map((other) => (other === call ? decided : other));
  const resumes = calls.every(({ approval }) => approval !== "pending");
  const events = resumes ? [callEvent(decided), resumed] : [callEvent(decided)];
  await tx.event.createMany({
    data: events.map((data, index) => ({ attemptId, seq: stored.lastSeq + index + 1, data })),
  });
  const row = await tx.attempt.update({
    where: { id: attemptId },
    data: {
      lastSeq: stored.lastSeq + events.length,
      ...(resumes && { status: "streaming", ownerId: processId, epoch: stored.epoch + 1 }),
    },
  });
  return { stored: { ...row, calls, events: [...stored.events, ...events] }, events };
}
