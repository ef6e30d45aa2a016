import { z } from "zod";
import { attemptsAtTurns, toAttempt } from "@/lib/attempts/read";
import { walkBranch } from "@/lib/attempts/sql/walk-branch";
import { db } from "@/lib/db/client";
import type { Conversation, ConversationList, Turn } from "@/lib/protocol/conversation";
import { ApiError, notFound } from "@/lib/protocol/error";

const turnsPerPage = 30;
const conversationsPerPage = 50;
const untitled = "New chat";

export async function createConversation(
  userId: string,
  title: string,
  requestKey: string | null,
): Promise<{ id: string }> {
  const [created] = await db().conversation.createManyAndReturn({
    data: { userId, title, requestKey },
    skipDuplicates: true,
    select: { id: true },
  });
  return created ?? db().conversation.findFirstOrThrow({ where: { userId, requestKey }, select: { id: true } });
}

const listCursor = z.tuple([z.iso.datetime(), z.guid()]);

export async function listConversations(userId: string, cursor?: string): Promise<ConversationList> {
  const after = cursor ? listCursor.safeParse(cursor.split("_")).data : undefined;
  if (cursor && !after) throw new ApiError(400, "invalid_cursor", "cursor: use the nextCursor of an earlier answer.");
  const rows = await db().conversation.findMany({
    where: {
      userId,
      lab: false,
      ...(after && { updatedAt: { lte: after[0] }, NOT: { updatedAt: after[0], id: { gte: after[1] } } }),
    },
    orderBy: [{ updatedAt: "desc" }, { id: "desc" }],
    take: conversationsPerPage + 1,
  });
  const conversations = rows
    .slice(0, conversationsPerPage)
    .map(({ id, title, updatedAt }) => ({ id, title: title || untitled, updatedAt: updatedAt.toISOString() }));
  const last = rows.length > conversationsPerPage ? conversations.at(-1) : undefined;
  return { conversations, nextCursor: last ? `${last.updatedAt}_${last.id}` : null };
}

/** One page of the current branch. A cursor is the attempt that the page before this one ends at. */
export async function readConversation(userId: string, id: string, cursor?: string): Promise<Conversation> {
  const conversation = await db().conversation.findFirst({ where: { id, userId } });
  if (!conversation) throw notFound("conversation");
  const tip = cursor ?? conversation.headAttemptId;
  const steps = tip ? await walkBranch(id, tip, { turns: turnsPerPage }) : [];
  const [attempts, siblings] = await Promise.all([
    attemptsAtTurns(steps.map((step) => step.turnId)),
    db().turn.findMany({
      where: { OR: steps.map(({ followsId }) => ({ conversationId: id, followsId })) },
      orderBy: [{ createdAt: "asc" }, { id: "asc" }],
    }),
  ]);
  const turns = steps.flatMap(({ turnId, attemptId, followsId }): Turn[] => {
    const versions = siblings.filter((turn) => turn.followsId === followsId);
    const turn = versions.find((version) => version.id === turnId);
    if (!turn) return [];
    return [
      {
        id: turn.id,
        text: turn.text,
        schema: turn.schema as Turn["schema"],
        attachments: turn.attachments as Turn["attachments"],
        presetId: turn.presetId,
        attempts: attempts.get(turnId)?.map(toAttempt) ?? [],
        currentAttemptId: attemptId,
        versions: versions.map((version) => version.id),
      },
    ];
  });
  return { id, title: conversation.title || untitled, turns, nextCursor: steps[0]?.followsId ?? null };
}
