import { z } from "zod";
import { db } from "@/lib/db/client";
import type { Conversation as Row } from "@/lib/db/generated/client";
import type { ConversationList, Summary } from "@/lib/protocol/conversation";
import { ApiError } from "@/lib/protocol/error";
import { readMarks } from "./marks";
import { isChat } from "./origin";

const perPage = 50;
const views = {
  recent: { archived: false, pinned: false },
  archived: { archived: true },
  shared: { share: { isNot: null } },
};

export function toSummary({ id, title, pinned, archived, projectId, updatedAt, headAttemptId }: Row): Summary {
  return {
    id,
    title: title || "New conversation",
    pinned,
    archived,
    projectId,
    updatedAt: updatedAt.toISOString(),
    headAttemptId,
  };
}

// Postgres has no year 0.
const cursorSchema = z.tuple([z.iso.datetime().regex(/^(?!0000)/), z.guid()]);

/** The time and the id of the last conversation of the page before. */
export function readCursor(cursor: string | undefined): [updatedAt: string, id: string] | undefined {
  const after = cursor ? cursorSchema.safeParse(cursor.split("_")).data : undefined;
  if (cursor && !after) throw new ApiError(400, "invalid_cursor", "cursor: use the nextCursor of an earlier answer.");
  return after;
}

/** `found` holds one more than a page if there is a next one. */
export function toPage(found: ConversationList["conversations"], size: number): ConversationList {
  const last = found.length > size ? found[size - 1] : undefined;
  return { conversations: found.slice(0, size), nextCursor: last ? `${last.updatedAt}_${last.id}` : null };
}

/** Newest first. The pinned ones all come at the top of the first page of `recent`. */
export async function listConversations(
  userId: string,
  view: keyof typeof views,
  cursor?: string,
  projectId?: string,
): Promise<ConversationList> {
  const after = readCursor(cursor);
  const older = after && { updatedAt: { lte: after[0] }, NOT: { updatedAt: after[0], id: { gte: after[1] } } };
  const find = (where: object, take?: number): Promise<Row[]> => {
    const orderBy = [{ updatedAt: "desc" as const }, { id: "desc" as const }];
    return db().conversation.findMany({ where: { userId, projectId, ...isChat, ...where }, orderBy, take });
  };
  const [pinned, others] = await Promise.all([
    view === "recent" && !after ? find({ pinned: true, archived: false }) : [],
    find({ ...views[view], ...older }, perPage + 1),
  ]);
  const rows = [...pinned, ...others];
  const marks = await readMarks(rows);
  const marked = rows.map((row) => ({ ...toSummary(row), mark: marks.get(row.id) }));
  return toPage(marked, pinned.length + perPage);
}
