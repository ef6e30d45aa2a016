import { isDeepStrictEqual } from "node:util";
import { db } from "@/lib/db/client";
import type { Conversation, Share, User } from "@/lib/db/generated/client";
import { usableBy } from "@/lib/instructions/presets";
import { toToolCall } from "@/lib/log/to-attempt";
import { walkBranch } from "@/lib/prompt/walk-branch";
import type { Attempt, ToolCall } from "@/lib/protocol/attempt";
import { shownAttempts } from "@/lib/protocol/branch";
import type { SharedConversation, ShareState, Turn } from "@/lib/protocol/conversation";
import { ApiError, notFound } from "@/lib/protocol/error";
import { fileToolNames } from "@/lib/protocol/passages";
import { readBranch } from "./branches";
import { isChat } from "./origin";

type Owned = Conversation & { share: Share | null; user: User };

/** By id. A copy that an earlier version made may lack some fields. */
type CopiedCalls = Record<string, Partial<ToolCall>>;

async function own(userId: string, id: string): Promise<Owned> {
  const conversation = await db().conversation.findFirst({
    where: { id, userId, ...isChat },
    include: { share: true, user: true },
  });
  if (!conversation) throw notFound("conversation");
  return conversation;
}

export async function readShare(userId: string, conversationId: string): Promise<ShareState> {
  const conversation = await own(userId, conversationId);
  const { share } = conversation;
  if (!share) return { share: null };
  return {
    share: { id: share.id, sharedAt: share.sharedAt.toISOString(), current: await isCurrent(share, conversation) },
  };
}

/** Whether sharing again would show the readers nothing new. */
async function isCurrent(share: Share, { headAttemptId, title, user }: Owned): Promise<boolean> {
  if (share.headAttemptId !== headAttemptId || share.title !== title || share.sharedBy !== user.name) return false;
  const calls = Object.values(await copyCalls(share.attemptIds));
  return calls.every((call) => isDeepStrictEqual(call, asShared(call, share)));
}

/** Turns and ended attempts never change, but a tool call can be settled, run again or answered late. */
async function copyCalls(attemptIds: string[]): Promise<Record<string, ToolCall>> {
  const rows = await db().toolCall.findMany({ where: { attemptId: { in: attemptIds } } });
  // The copy will never learn how a call that is running ends.
  const calls = rows.map((row) => toToolCall(row.state === "started" ? { ...row, state: "unknown" } : row));
  return Object.fromEntries(calls.map((call) => [call.id, call]));
}

function asShared(call: ToolCall, { toolCalls }: Share): ToolCall {
  return { ...call, ...(toolCalls as CopiedCalls)[call.id] };
}

/** Shares what is on screen now, and nothing that comes later. Sharing again brings the same link up to date. */
export async function shareConversation(userId: string, conversationId: string, seenId?: string): Promise<ShareState> {
  const { headAttemptId, title, user } = await own(userId, conversationId);
  if (seenId && seenId !== headAttemptId) {
    throw new ApiError(409, "conversation_changed", "This conversation has changed. Check it, then try again.");
  }
  if (!headAttemptId) throw new ApiError(409, "nothing_to_share", "This conversation has no messages yet.");
  const steps = await walkBranch(conversationId, headAttemptId, {});
  const rows = await db().attempt.findMany({
    where: { turnId: { in: steps.map(({ turnId }) => turnId) } },
    select: { id: true, turnId: true, status: true, continuesId: true, endedAt: true },
  });
  if (rows.some(({ endedAt }) => endedAt === null)) {
    throw new ApiError(409, "attempt_live", "An answer is still in progress. Share it once it has ended.");
  }
  const atTurn = new Map(steps.map(({ turnId }): [string, typeof rows] => [turnId, []]));
  for (const row of rows) atTurn.get(row.turnId)?.push(row);
  const attemptIds = steps
    .flatMap(({ turnId, attemptId }) => shownAttempts(atTurn.get(turnId) ?? [], attemptId))
    .map(({ id }) => id);
  const toolCalls = await copyCalls(attemptIds);
  const shown = { headAttemptId, attemptIds, title, sharedBy: user.name, toolCalls, sharedAt: new Date() };
  await db().share.upsert({ where: { conversationId }, create: { conversationId, ...shown }, update: shown });
  return readShare(userId, conversationId);
}

/** The link is gone for good: sharing again makes a new one. Says whether there was one. */
export async function revokeShare(userId: string, conversationId: string): Promise<boolean> {
  await own(userId, conversationId);
  return (await db().share.deleteMany({ where: { conversationId } })).count > 0;
}

export async function readShared(readerId: string, id: string, cursor?: string): Promise<SharedConversation> {
  const share = await db().share.findUnique({ where: { id }, include: { conversation: { include: { user: true } } } });
  const shown = new Set(share?.attemptIds);
  if (!share || share.conversation.user.banned || (cursor && !shown.has(cursor))) throw notFound("shared conversation");
  const { turns, nextCursor } = await readBranch(share.conversationId, cursor ?? share.headAttemptId);
  const presetIds = turns.flatMap(({ presetId }) => presetId ?? []);
  const usable = await db().preset.findMany({
    where: { id: { in: presetIds }, ...usableBy(readerId) },
    select: { id: true },
  });
  const hidesPreset = ({ presetId }: Turn): boolean => presetId !== null && !usable.some(({ id }) => id === presetId);
  const forReaders = (turn: Turn): Turn => ({
    ...turn,
    presetId: null,
    attempts: turn.attempts
      .filter((attempt) => shown.has(attempt.id))
      .map((attempt) => withoutPrivateParts(attempt, share))
      .map((attempt) => (hidesPreset(turn) ? withoutPresetFiles(attempt) : attempt)),
    versions: [turn.id],
    alternatives: [turn.currentAttemptId],
  });
  return {
    title: share.title,
    sharedBy: share.sharedBy,
    sharedAt: share.sharedAt.toISOString(),
    turns: turns.map(forReaders),
    nextCursor,
  };
}

/** It names the diagnostics that it keeps, so that a new one is private until it is added here. */
function withoutPrivateParts(attempt: Attempt, share: Share): Attempt {
  const { problem, terminalType, unsupported, omittedTurns, omittedImages, inputTruncated, importedFrom } =
    attempt.diagnostics;
  return {
    ...attempt,
    actions: [],
    recovery: null,
    // An earlier call may be from another branch.
    toolCalls: attempt.toolCalls.map((call) => ({ ...asShared(call, share), idempotencyKey: "", earlier: [] })),
    diagnostics: { problem, terminalType, unsupported, omittedTurns, omittedImages, inputTruncated, importedFrom },
  };
}

function withoutPresetFiles(attempt: Attempt): Attempt {
  const result = "Left out: it may hold passages of a preset that you cannot use.";
  return {
    ...attempt,
    sources: attempt.sources.filter((source) => !(source.type === "file" && source.fromPreset)),
    toolCalls: attempt.toolCalls.map((call) => (fileToolNames.includes(call.name) ? { ...call, result } : call)),
  };
}
