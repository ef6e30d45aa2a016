import { walkBranch } from "@/lib/attempts/sql/walk-branch";
import { db } from "@/lib/db/client";
import type { Conversation, Share } from "@/lib/db/generated/client";
import type { Attempt } from "@/lib/protocol/attempt";
import { shownAttempts } from "@/lib/protocol/branch";
import type { SharedConversation, ShareState, Turn } from "@/lib/protocol/conversation";
import { ApiError, notFound } from "@/lib/protocol/error";
import { readBranch } from "./branches";

async function own(userId: string, id: string): Promise<Conversation & { share: Share | null }> {
  const conversation = await db().conversation.findFirst({
    where: { id, userId, lab: false },
    include: { share: true },
  });
  if (!conversation) throw notFound("conversation");
  return conversation;
}

export async function readShare(userId: string, conversationId: string): Promise<ShareState> {
  const { share, headAttemptId } = await own(userId, conversationId);
  const current = share?.headAttemptId === headAttemptId;
  return { share: share && { id: share.id, sharedAt: share.sharedAt.toISOString(), current } };
}

/** Shares what is on screen now, and nothing that comes later. Sharing again brings the same link up to date. */
export async function shareConversation(userId: string, conversationId: string): Promise<ShareState> {
  const { headAttemptId } = await own(userId, conversationId);
  if (!headAttemptId) throw new ApiError(409, "nothing_to_share", "This conversation has no messages yet.");
  const steps = await walkBranch(conversationId, headAttemptId, {});
  const rows = await db().attempt.findMany({
    where: { turnId: { in: steps.map(({ turnId }) => turnId) } },
    select: { id: true, turnId: true, status: true, continuesId: true, endedAt: true },
  });
  if (rows.some(({ endedAt }) => endedAt === null)) {
    throw new ApiError(409, "attempt_live", "An answer is still in progress. Share it once it has ended.");
  }
  const attemptIds = steps
    .flatMap((step) =>
      shownAttempts(
        rows.filter(({ turnId }) => turnId === step.turnId),
        step.attemptId,
      ),
    )
    .map(({ id }) => id);
  const shown = { headAttemptId, attemptIds, sharedAt: new Date() };
  await db().share.upsert({ where: { conversationId }, create: { conversationId, ...shown }, update: shown });
  return readShare(userId, conversationId);
}

/** The link is gone for good: sharing again makes a new one. Says whether there was one. */
export async function revokeShare(userId: string, conversationId: string): Promise<boolean> {
  await own(userId, conversationId);
  return (await db().share.deleteMany({ where: { conversationId } })).count > 0;
}

export async function readShared(id: string, cursor?: string): Promise<SharedConversation> {
  const share = await db().share.findUnique({ where: { id }, include: { conversation: { include: { user: true } } } });
  const shown = new Set(share?.attemptIds);
  if (!share || share.conversation.user.banned || (cursor && !shown.has(cursor))) throw notFound("shared conversation");
  const { title, user } = share.conversation;
  const { turns, nextCursor } = await readBranch(share.conversationId, cursor ?? share.headAttemptId);
  const forReaders = (turn: Turn): Turn => ({
    ...turn,
    presetId: null,
    attempts: turn.attempts.filter((attempt) => shown.has(attempt.id)).map(withoutPrivateParts),
    versions: [turn.id],
    alternatives: [turn.currentAttemptId],
  });
  return {
    title,
    sharedBy: user.name,
    sharedAt: share.sharedAt.toISOString(),
    turns: turns.map(forReaders),
    nextCursor,
  };
}

/** It names the diagnostics that it keeps, so that a new one is private until it is added here. */
function withoutPrivateParts(attempt: Attempt): Attempt {
  const { problem, terminalType, unsupported, omittedTurns, omittedImages, importedFrom } = attempt.diagnostics;
  return {
    ...attempt,
    actions: [],
    // An earlier call may be from another branch.
    toolCalls: attempt.toolCalls.map((call) => ({ ...call, idempotencyKey: "", earlier: [] })),
    diagnostics: { problem, terminalType, unsupported, omittedTurns, omittedImages, importedFrom },
  };
}
