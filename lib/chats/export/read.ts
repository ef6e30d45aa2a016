import { toAttempt, toToolCall } from "@/lib/attempts/read";
import { readAttempts, type StoredAttempt } from "@/lib/attempts/sql/read-attempts";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { type ChatDocument, type DocumentAttempt, type DocumentTurn, importedKey, ownOrigin } from "./document";

/** Those of `ids` that are this person's, whole and as of one moment. A live attempt has its text so far. */
export function readDocuments(userId: string, ids: string[]): Promise<ChatDocument[]> {
  return db().$transaction(
    async (tx) => {
      const conversations = await tx.conversation.findMany({
        where: { id: { in: ids }, userId, lab: false },
        include: { turns: { orderBy: [{ depth: "asc" }, { createdAt: "asc" }, { id: "asc" }] } },
      });
      const turnIds = conversations.flatMap(({ turns }) => turns.map(({ id }) => id));
      const attempts = new Map(turnIds.map((id): [string, DocumentAttempt[]] => [id, []]));
      for (const stored of await readAttempts(tx, Prisma.sql`a."turnId" = ANY(${turnIds}::uuid[])`)) {
        attempts.get(stored.turnId)?.push(exportedAttempt(stored));
      }
      return conversations.map(({ id, requestKey, title, pinned, archived, headAttemptId, turns, ...times }) => ({
        format: "holdfast.conversation",
        version: 1,
        origin: requestKey?.startsWith(importedKey) ? requestKey.slice(importedKey.length) : ownOrigin + id,
        title,
        pinned,
        archived,
        headAttemptId,
        createdAt: times.createdAt.toISOString(),
        updatedAt: times.updatedAt.toISOString(),
        turns: turns.map((turn) => ({
          id: turn.id,
          followsId: turn.followsId,
          text: turn.text,
          schema: turn.schema as DocumentTurn["schema"],
          attachments: turn.attachments as DocumentTurn["attachments"],
          presetId: turn.presetId,
          createdAt: turn.createdAt.toISOString(),
          attempts: attempts.get(turn.id) ?? [],
        })),
      }));
    },
    { isolationLevel: "RepeatableRead" },
  );
}

function exportedAttempt(stored: StoredAttempt): DocumentAttempt {
  const { turnId, actions, ...attempt } = toAttempt(stored);
  const toolCalls = stored.calls.map((call) => {
    const { toolId, round } = call;
    return { ...toToolCall(call), toolId, round };
  });
  return { ...attempt, toolCalls, endedAt: stored.endedAt?.toISOString() ?? null };
}
