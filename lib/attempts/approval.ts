import { db, type Queryable } from "@/lib/db/client";
import { ownCall } from "@/lib/ledger/records";
import { type CallRow, findAttempt, ownAttempt, type StoredAttempt } from "@/lib/log/read-attempts";
import { callEvent, toAttempt } from "@/lib/log/to-attempt";
import type { Attempt } from "@/lib/protocol/attempt";
import { ApiError, notFound } from "@/lib/protocol/error";
import { type LoggedEvent, numbered } from "@/lib/protocol/events";
import { modelOf } from "./commands";
import { launch } from "./runner";
import type { Runtime } from "./runtime";
import { lockLiveAttempt } from "./sql/lock-attempt";

type Decision = "approve" | "deny";
type Decided = { stored: StoredAttempt; events: LoggedEvent[] };

const changes = { approve: { approval: "granted" }, deny: { approval: null, state: "denied" } } as const;
const resumed: LoggedEvent = { type: "attempt.status", status: "streaming" };

/** Records the person's decision. With the last one that the attempt waits for, this process takes the attempt up. */
export async function decideCall(runtime: Runtime, userId: string, id: string, decision: Decision): Promise<Attempt> {
  const { attempt, ...call } = await ownCall(userId, id);
  runtime.checkRoom();
  const model = await modelOf(attempt);

  async function decideAndResume(): Promise<void> {
    const decided = await db().$transaction((tx) => decide(tx, runtime.processId, call, decision));
    if (!decided) return;
    const { stored, events } = decided;
    runtime.hub.publish(stored.id, numbered(stored.id, stored.lastSeq - events.length, events));
    if (stored.ownerId) launch(runtime, { stored, turn: attempt.turn, model });
  }
  await runtime.track(attempt.id, decideAndResume());
  return toAttempt(await ownAttempt(userId, attempt.id));
}

async function decide(tx: Queryable, ownerId: string, asked: CallRow, decision: Decision): Promise<Decided | null> {
  const { id, attemptId } = asked;
  await lockLiveAttempt(tx, attemptId);
  const stored = await findAttempt(attemptId, tx);
  const call = stored?.calls.find((other) => other.id === id);
  if (!stored || !call) throw notFound("tool call");
  // The same decision again, as from a double click, changes nothing.
  if (decision === "approve" ? call.approval === "granted" : call.state === "denied") return null;
  if (call.approval !== "pending" || stored.status !== "awaiting_approval") {
    throw new ApiError(409, "not_awaiting_approval", "This tool call is not waiting for approval.");
  }

  const decided = await tx.toolCall.update({ where: { id }, data: changes[decision] });
  const calls = stored.calls.map((other) => (other === call ? decided : other));
  const resumes = calls.every(({ approval }) => approval !== "pending");
  const events = resumes ? [callEvent(decided), resumed] : [callEvent(decided)];
  const rows = events.map((data, index) => ({ attemptId, seq: stored.lastSeq + index + 1, data }));
  await tx.event.createMany({ data: rows });
  const claim = resumes && ({ status: "streaming", ownerId, epoch: stored.epoch + 1 } as const);
  const lastSeq = stored.lastSeq + events.length;
  const row = await tx.attempt.update({ where: { id: attemptId }, data: { lastSeq, ...claim } });
  return { stored: { ...row, calls, events: [...stored.events, ...events] }, events };
}
