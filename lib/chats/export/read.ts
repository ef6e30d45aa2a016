import { db, type Queryable } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { readAttempts, type StoredAttempt } from "@/lib/log/read-attempts";
import { toAttempt, toToolCall } from "@/lib/log/to-attempt";
import { isChat } from "../origin";
import { batches } from "./batches";
import { type ChatDocument, type DocumentAttempt, type DocumentTurn, importedKey, ownOrigin } from "./document";

type Sized = { id: string; size: number };

/** Those of `ids` that are this person's, whole and as of one moment. A live attempt has its text so far. */
export function readDocuments(userId: string, ids: string[]): Promise<ChatDocument[]> {
  return db().$transaction(
    async (tx) => {
      const conversations = await tx.conversation.findMany({
        where: { id: { in: ids }, userId, ...isChat },
        include: { project: true },
      });
      const turns = await readTurns(
        tx,
        conversations.map(({ id }) => id),
      );
      return conversations.map(({ id, requestKey, title, pinned, archived, project, headAttemptId, ...times }) => ({
        format: "holdfast.conversation",
        version: 1,
        origin: requestKey?.startsWith(importedKey) ? requestKey.slice(importedKey.length) : ownOrigin + id,
        title,
        pinned,
        archived,
        project: project?.name,
        headAttemptId,
        createdAt: times.createdAt.toISOString(),
        updatedAt: times.updatedAt.toISOString(),
        turns: turns.get(id) ?? [],
      }));
    },
    { isolationLevel: "RepeatableRead", timeout: 120_000 },
  );
}

async function readTurns(tx: Queryable, conversationIds: string[]): Promise<Map<string, DocumentTurn[]>> {
  const listed = await tx.$queryRaw<Sized[]>`
    SELECT id, octet_length(text) + coalesce(octet_length(schema::text), 0) AS size
    FROM "Turn" WHERE "conversationId" = ANY(${conversationIds}::uuid[]) ORDER BY depth, "createdAt", id`;
  const turns = new Map(conversationIds.map((id): [string, DocumentTurn[]] => [id, []]));
  for (const ids of inBatches(listed)) {
    const attempts = await attemptsAt(tx, ids);
    const rows = await tx.turn.findMany({
      where: { id: { in: ids } },
      orderBy: [{ depth: "asc" }, { createdAt: "asc" }, { id: "asc" }],
    });
    for (const turn of rows) {
      turns.get(turn.conversationId)?.push({
        id: turn.id,
        followsId: turn.followsId,
        text: turn.text,
        schema: turn.schema as DocumentTurn["schema"],
        attachments: turn.attachments as DocumentTurn["attachments"],
        presetId: turn.presetId,
        createdAt: turn.createdAt.toISOString(),
        attempts: attempts.get(turn.id) ?? [],
      });
    }
  }
  return turns;
}

async function attemptsAt(tx: Queryable, turnIds: string[]): Promise<Map<string, DocumentAttempt[]>> {
  const listed = await tx.$queryRaw<Sized[]>`
    SELECT id, octet_length(text) + octet_length(reasoning) AS size
    FROM "Attempt" WHERE "turnId" = ANY(${turnIds}::uuid[]) ORDER BY "createdAt", id`;
  const attempts = new Map(turnIds.map((id): [string, DocumentAttempt[]] => [id, []]));
  for (const ids of inBatches(listed)) {
    for (const stored of await readAttempts(tx, Prisma.sql`a.id = ANY(${ids}::uuid[])`)) {
      attempts.get(stored.turnId)?.push(exportedAttempt(stored));
    }
  }
  return attempts;
}

function inBatches(rows: Sized[]): string[][] {
  return [...batches(rows, ({ size }) => size)].map((batch) => batch.map(({ id }) => id));
}

function exportedAttempt(stored: StoredAttempt): DocumentAttempt {
  const { turnId, actions, recovery, ...attempt } = toAttempt(stored);
  const toolCalls = stored.calls.map((call) => {
    const { toolId, round } = call;
    return { ...toToolCall(call), toolId, round };
  });
  return { ...attempt, toolCalls, endedAt: stored.endedAt?.toISOString() ?? null };
}
