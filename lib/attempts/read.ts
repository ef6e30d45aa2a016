import { db, type Queryable } from "@/lib/db/client";
import { Prisma, type Turn } from "@/lib/db/generated/client";
import { prepared } from "@/lib/db/prepared";
import type { Attempt, Diagnostics, Outcome, Structured, ToolCall } from "@/lib/protocol/attempt";
import { notFound } from "@/lib/protocol/error";
import type { AttemptEvent, LoggedEvent } from "@/lib/protocol/events";
import { reduce } from "@/lib/protocol/reduce";
import { allowedActions } from "@/lib/protocol/verdict";
import { demoModel, resolveModel } from "@/lib/providers/models";
import type { Model } from "@/lib/providers/types";
import { type AttemptRow, type CallRow, type ReadAttempt, readAttempts, type StoredAttempt } from "./sql/read-attempts";

export async function findAttempt(id: string, client: Queryable = db()): Promise<ReadAttempt | undefined> {
  const [stored] = await readAttempts(client, Prisma.sql`${prepared} a.id = ${id}::uuid`);
  return stored;
}

export async function ownAttempt(userId: string, id: string): Promise<StoredAttempt> {
  const [stored] = await readAttempts(db(), Prisma.sql`a.id = ${id}::uuid AND a."userId" = ${userId}`);
  if (!stored) throw notFound("attempt");
  return stored;
}

/** Each turn's attempts, oldest first, by the turn's id. */
export async function attemptsAtTurns(turnIds: string[]): Promise<Map<string, StoredAttempt[]>> {
  const byTurn = new Map(turnIds.map((id): [string, StoredAttempt[]] => [id, []]));
  const attempts = await readAttempts(db(), Prisma.sql`${prepared} a."turnId" = ANY(${turnIds}::uuid[])`);
  for (const attempt of attempts) byTurn.get(attempt.turnId)?.push(attempt);
  return byTurn;
}

export function numbered(attemptId: string, after: number, events: LoggedEvent[]): AttemptEvent[] {
  return events.map((event, index) => ({ ...event, attemptId, seq: after + index + 1 }));
}

/** A final attempt is its row. A live one is its empty row with the log replayed over it. */
export function toAttempt(stored: StoredAttempt): Attempt {
  const live = stored.endedAt === null;
  const row = {
    id: stored.id,
    turnId: stored.turnId,
    kind: stored.kind,
    continuesId: stored.continuesId,
    model: stored.model,
    status: live ? "connecting" : stored.status,
    reason: stored.reason,
    outcome: stored.outcome as Outcome | null,
    lastSeq: live ? 0 : stored.lastSeq,
    text: stored.text,
    reasoning: stored.reasoning,
    refusal: stored.refusal,
    toolCalls: live ? [] : stored.calls.map(toToolCall),
    structured: stored.structured as Structured | null,
    diagnostics: stored.diagnostics as Diagnostics,
    createdAt: stored.createdAt.toISOString(),
  };
  return numbered(stored.id, 0, stored.events).reduce(reduce, { ...row, actions: allowedActions(row) });
}

export function toToolCall(row: CallRow): ToolCall {
  return {
    id: row.id,
    name: row.name,
    arguments: row.arguments,
    state: row.state,
    result: row.result,
    reused: row.reused,
    resolved: row.resolved,
    noEffect: row.noEffect,
    reruns: row.reruns,
    idempotencyKey: row.idempotencyKey,
    sideEffects: row.sideEffects,
    whole: row.whole,
    textOffset: row.textOffset,
    heard: row.heardAt !== null,
    approval: row.approval,
    earlier: row.earlier as ToolCall["earlier"],
  };
}

export function callEvent(row: CallRow): LoggedEvent {
  return { type: `tool.${row.state}`, call: toToolCall(row) };
}

export async function ownCall(userId: string, id: string): Promise<CallRow & { attempt: AttemptRow & { turn: Turn } }> {
  const call = await db().toolCall.findFirst({
    where: { id, attempt: { userId } },
    include: { attempt: { include: { turn: true } } },
  });
  if (!call) throw notFound("tool call");
  return call;
}

/** An attempt that the simulated model began can go on with it, even where real providers have taken its place. */
export async function modelOf({ model, diagnostics }: AttemptRow): Promise<Model> {
  // An imported attempt's model is usually not one of ours.
  if ((diagnostics as Diagnostics).importedFrom) return resolveModel(model).catch(() => resolveModel(undefined));
  return model === demoModel.id ? demoModel : resolveModel(model);
}
