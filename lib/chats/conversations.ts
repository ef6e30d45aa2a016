import { stopAttempt } from "@/lib/attempts/commands";
import { readQueue } from "@/lib/attempts/queue/records";
import type { Runtime } from "@/lib/attempts/runtime";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import type { Conversation, Place, Summary } from "@/lib/protocol/conversation";
import { ApiError, notFound } from "@/lib/protocol/error";
import { findTipShowing, readBranch } from "./branches";
import { toSummary } from "./list";
import { checkProject } from "./projects";

export async function createConversation(
  userId: string,
  { title, projectId }: { title: string; projectId?: string },
  requestKey: string | null,
): Promise<{ id: string }> {
  await checkProject(userId, projectId);
  const titlePending = title === "" && config().settings.HOLDFAST_TITLES;
  const [created] = await db().conversation.createManyAndReturn({
    data: { userId, title, titlePending, projectId, requestKey },
    skipDuplicates: true,
    select: { id: true },
  });
  return created ?? db().conversation.findFirstOrThrow({ where: { userId, requestKey }, select: { id: true } });
}

type PageQuery = { cursor?: string; limit?: number } & Partial<Place>;

/**
 * One page of the current branch or, given a place, of a branch that shows it.
 * A cursor is the attempt that the page before this one ends at.
 */
export async function readConversation(userId: string, id: string, query: PageQuery): Promise<Conversation> {
  const { cursor, limit, turnId, attemptId } = query;
  const row = await db().conversation.findFirst({ where: { id, userId } });
  if (!row) throw notFound("conversation");
  const { titlePending, headAttemptId, readAttemptId } = row;
  const tip = cursor || (turnId ? await findTipShowing(id, headAttemptId, { turnId, attemptId }) : headAttemptId);
  const [branch, queue] = await Promise.all([readBranch(id, tip, limit), readQueue(id)]);
  return { ...toSummary(row), titlePending, readAttemptId, queue, ...branch };
}

/** None of these changes counts as activity, so the conversation keeps its date. */
export async function changeConversation(
  userId: string,
  id: string,
  changes: Partial<Pick<Conversation, "title" | "pinned" | "archived" | "projectId" | "readAttemptId">>,
): Promise<Summary> {
  await checkProject(userId, changes.projectId);
  const [row] = await db().conversation.updateManyAndReturn({
    where: { id, userId },
    data: { ...changes, ...(changes.title && { titlePending: false }) },
  });
  if (!row) throw notFound("conversation");
  return toSummary(row);
}

export async function deleteConversation(runtime: Runtime, userId: string, id: string): Promise<void> {
  // An attempt's usage is recorded when it ends, so a live one is ended first, and none may begin.
  const live = await db().attempt.findFirst({
    where: { conversationId: id, userId, OR: [{ endedAt: null }, { recoverAt: { not: null } }] },
    select: { id: true },
  });
  if (live) await stopAttempt(runtime, userId, live.id);
  const { count } = await db().conversation.deleteMany({ where: { id, userId } });
  if (count === 0) throw notFound("conversation");
}

export async function deleteIfEmpty(userId: string, id: string): Promise<void> {
  const { count } = await db().conversation.deleteMany({ where: { id, userId, headAttemptId: null } });
  if (count > 0) return;
  const exists = await db().conversation.count({ where: { id, userId } });
  throw exists ? new ApiError(409, "not_empty", "This conversation has a turn.") : notFound("conversation");
}
