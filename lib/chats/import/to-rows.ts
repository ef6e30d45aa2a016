import { hash } from "node:crypto";
import { z } from "zod";
import { type ChatDocument, type DocumentAttempt, importedKey, ownOrigin } from "@/lib/chats/export/document";
import type { Prisma } from "@/lib/db/generated/client";
import { parseJson } from "@/lib/json/parse";
import type { Attachment } from "@/lib/protocol/attachment";
import { isFinal } from "@/lib/protocol/status";
import { truncate } from "@/lib/protocol/text";
import { verdict } from "@/lib/protocol/verdict";
import { unfinished } from "./message";
import { Unreadable } from "./unreadable";

type WithId<Row> = Row & { id: string };

export type Rows = {
  conversation: WithId<Prisma.ConversationCreateManyInput> & { title: string };
  /** Its id where it began, if that was in Holdfast. It may be this very account. */
  originId?: string;
  turns: WithId<Prisma.TurnCreateManyInput>[];
  attempts: WithId<Prisma.AttemptCreateManyInput>[];
  calls: Prisma.ToolCallCreateManyInput[];
  /** The files that a turn names, by the turn's id, and the ids of those that have been uploaded. */
  files: Map<string, Attachment[]>;
  uploadedIds: string[];
};

const uuid = z.guid();

/** Reading a turn walks its attempts' chains, which nobody makes this long by hand. */
const maxAttemptsPerTurn = 1000;

/**
 * Every id is a hash of the person, the chat's origin and the id in the file. So a second import makes the same rows,
 * another person's makes other rows, and no file can name a row that is not its own.
 */
function derivedId(...parts: string[]): string {
  const hex = hash("sha256", JSON.stringify(parts));
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}

/** A link may lead only to what came before it, which rules out loops. */
export function toRows(userId: string, document: ChatDocument, presetIds?: Map<string, string>): Rows {
  const { origin, pinned, archived, createdAt, updatedAt } = document;
  const conversationId = derivedId(userId, origin);
  const turns: Rows["turns"] = [];
  const attempts: Rows["attempts"] = [];
  const calls: Rows["calls"] = [];
  const files: Rows["files"] = new Map();
  const seen = new Map<string, { id: string; depth: number }>();
  const linked = (id: string | null): ReturnType<typeof seen.get> => {
    if (id !== null && !seen.has(id)) throw new Unreadable("It refers to an attempt that is missing or out of order.");
    return id === null ? undefined : seen.get(id);
  };

  for (const turn of document.turns) {
    if (turn.attempts.length > maxAttemptsPerTurn) throw new Unreadable("One of its turns has over 1,000 answers.");
    const follows = linked(turn.followsId);
    const turnId = derivedId(conversationId, "turn", turn.id);
    const depth = (follows?.depth ?? -1) + 1;
    const presetId = turn.presetId && (presetIds?.get(turn.presetId) ?? turn.presetId);
    turns.push({
      id: turnId,
      conversationId,
      followsId: follows?.id,
      depth,
      presetId,
      attachments: [],
      text: turn.text,
      schema: shallow(turn.schema),
      createdAt: turn.createdAt,
    });
    if (turn.attachments.length > 0) files.set(turnId, turn.attachments);
    for (const attempt of turn.attempts) {
      if (seen.has(attempt.id)) throw new Unreadable("Two of its attempts have the same id.");
      const id = derivedId(conversationId, "attempt", attempt.id);
      attempts.push({
        ...final(attempt),
        id,
        turnId,
        conversationId,
        userId,
        continuesId: linked(attempt.continuesId)?.id,
      });
      for (const [position, { heard, ...call }] of attempt.toolCalls.map(settled).entries()) {
        const callId = derivedId(id, String(position));
        const heardAt = heard ? attempt.createdAt : null;
        calls.push({ ...call, heardAt, id: callId, attemptId: id, position, providerCallId: callId });
      }
      seen.set(attempt.id, { id, depth });
    }
  }
  if (new Set(turns.map(({ id }) => id)).size < turns.length)
    throw new Unreadable("Two of its turns have the same id.");

  const title = document.title?.trim() ? truncate(document.title, 500) : truncate(document.turns[0]?.text ?? "", 60);
  const conversation = {
    id: conversationId,
    userId,
    requestKey: importedKey + truncate(origin, 300),
    pinned,
    archived,
    title: title.replace(/\s+/g, " ").trim(),
    createdAt,
    updatedAt,
    headAttemptId: linked(document.headAttemptId)?.id ?? attempts.at(-1)?.id,
  };
  const originId = origin.startsWith(ownOrigin) ? uuid.safeParse(origin.slice(ownOrigin.length)).data : undefined;
  return { conversation, originId, turns, attempts, calls, files, uploadedIds: [] };
}

/** One that was live when it was exported will never be given the rest. */
function final(
  attempt: DocumentAttempt,
): Omit<Prisma.AttemptCreateManyInput, "id" | "turnId" | "conversationId" | "userId"> {
  const { toolCalls, structured, diagnostics, endedAt, ...fields } = attempt;
  return {
    ...fields,
    ...(!isFinal(attempt.status) && verdict(attempt, unfinished)),
    structured: shallow(structured),
    diagnostics: { ...diagnostics, importedFrom: diagnostics.importedFrom || "Holdfast" },
    endedAt: endedAt ?? attempt.createdAt,
  };
}

/** A call that was pending in the export may have run since. */
function settled(call: DocumentAttempt["toolCalls"][number]): typeof call {
  const pending = call.state === "requested" || call.state === "started" || call.approval === "pending";
  return pending ? { ...call, state: "unknown", approval: null } : call;
}

function shallow(value: unknown): Prisma.InputJsonValue | undefined {
  try {
    return value === null ? undefined : (parseJson(JSON.stringify(value)) as Prisma.InputJsonValue);
  } catch {
    throw new Unreadable("It has a JSON Schema or a structured answer that is nested too deeply.");
  }
}
