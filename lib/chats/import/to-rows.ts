import { type ChatDocument, type DocumentAttempt, type DocumentTurn, importedKey } from "@/lib/chats/export/document";
import type { Prisma } from "@/lib/db/generated/client";
import { truncate } from "@/lib/protocol/text";
import type { Copy, Incoming } from "./compare";
import { withNotes } from "./file-notes";
import { digest } from "./fingerprints";
import { paced } from "./paced";

/** What a chat adds to the account. */
export type Rows = {
  conversation: Prisma.ConversationCreateManyInput & { id: string; title: string };
  isNew: boolean;
  /** The tip of the account's copy, if that gives way to the tip of the file's. */
  replacesHead?: string | null;
  turns: Prisma.TurnCreateManyInput[];
  attempts: Prisma.AttemptCreateManyInput[];
  calls: Prisma.ToolCallCreateManyInput[];
  /** The file's turns that have attachments, by their ids here. */
  withFiles: Map<string, DocumentTurn>;
};

/**
 * Every new id is a hash of the person, the chat and a fingerprint. So two imports at once make the same rows, another
 * person's makes other rows, and no file can name a row that is not its own.
 */
function derivedId(...parts: string[]): string {
  return digest(...parts).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}

export const requestKeyOf = ({ origin }: ChatDocument): string => importedKey + truncate(origin, 300);

export async function toRows(
  userId: string,
  { document, prints }: Incoming,
  copy?: Copy,
  presetIds?: Map<string, string>,
): Promise<Rows> {
  const conversationId = copy?.id ?? derivedId(userId, requestKeyOf(document));
  const attemptIds = new Map<string | null, string>();
  for await (const [attempt, { whole }] of paced(prints.attempts)) {
    attemptIds.set(attempt.id, copy?.attempts.get(attempt)?.id ?? derivedId(conversationId, whole));
  }
  const { pinned, archived, createdAt, updatedAt } = document;
  const headAttemptId = attemptIds.get(document.headAttemptId ?? document.turns.at(-1)?.attempts.at(-1)?.id ?? null);
  const fields = { userId, requestKey: requestKeyOf(document), pinned, archived, createdAt, updatedAt, headAttemptId };
  const conversation = { id: conversationId, origin: "import", title: titleOf(document), ...fields };
  const rows: Rows = { conversation, isNew: !copy, turns: [], attempts: [], calls: [], withFiles: new Map() };

  const depthAfter = new Map<string | null, number>();
  for await (const [turn, print] of paced(prints.turns)) {
    const turnId = copy?.turns.get(turn)?.id ?? derivedId(conversationId, print);
    const depth = depthAfter.get(turn.followsId) ?? 0;
    if (turn.attachments.length > 0) rows.withFiles.set(turnId, turn);
    if (!copy?.turns.has(turn)) {
      rows.turns.push({
        id: turnId,
        conversationId,
        followsId: attemptIds.get(turn.followsId),
        depth,
        text: withNotes(turn),
        schema: (turn.schema ?? undefined) as Prisma.InputJsonValue,
        presetId: turn.presetId && (presetIds?.get(turn.presetId) ?? turn.presetId),
        createdAt: turn.createdAt,
      });
    }
    for await (const attempt of paced(turn.attempts)) {
      depthAfter.set(attempt.id, depth + 1);
      const id = attemptIds.get(attempt.id);
      if (!id || copy?.attempts.has(attempt)) continue;
      addAttempt(rows, { ...attempt, id, continuesId: attemptIds.get(attempt.continuesId) ?? null }, turnId);
    }
  }
  const headIsNew = rows.attempts.some(({ id }) => id === headAttemptId);
  if (copy && headIsNew && !wentOnHere(copy)) rows.replacesHead = copy.head?.id ?? null;
  return rows;
}

function addAttempt(rows: Rows, { toolCalls, structured, ...attempt }: DocumentAttempt, turnId: string): void {
  const { id: conversationId, userId } = rows.conversation;
  const json = (structured ?? undefined) as Prisma.InputJsonValue;
  // A file gets another id here.
  const sources = attempt.sources.map((source) =>
    source.type === "file" ? { ...source, attachmentId: null } : source,
  );
  rows.attempts.push({ ...attempt, imported: true, sources, structured: json, turnId, conversationId, userId });
  for (const [position, { heard, ...call }] of toolCalls.entries()) {
    const id = derivedId(attempt.id, String(position));
    const heardAt = heard ? attempt.createdAt : null;
    rows.calls.push({ ...call, heardAt, id, attemptId: attempt.id, position, providerCallId: id });
  }
}

/** The person is at an answer that was given here, and that is live or that the file does not have. */
function wentOnHere({ head, attempts }: Copy): boolean {
  if (!head || head.imported) return false;
  return head.endedAt === null || ![...attempts.values()].includes(head);
}

function titleOf({ title, turns }: ChatDocument): string {
  const chosen = title?.trim() ? truncate(title, 500) : truncate(turns[0]?.text ?? "", 60);
  return chosen.replace(/\s+/g, " ").trim();
}
