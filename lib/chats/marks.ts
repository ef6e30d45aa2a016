import { db } from "@/lib/db/client";
import type { Conversation as Row } from "@/lib/db/generated/client";
import type { Mark } from "@/lib/protocol/conversation";
import { isFinal, type Status } from "@/lib/protocol/status";

/** The attempt at a conversation's tip. `goesOn` is true while a recovery or a queued message is about to follow it. */
type Tip = { id: string; conversationId: string; status: Status; reason: string | null } & Record<
  "goesOn" | "unknown" | "held",
  boolean
>;

/** What the sidebar tells of each conversation, by its id. An imported answer is history, and tells nothing. */
export async function readMarks(conversations: Row[]): Promise<Map<string, Mark | undefined>> {
  const tips = await db().$queryRaw<Tip[]>`
    SELECT id, "conversationId", status, reason,
      "recoverAt" IS NOT NULL OR EXISTS (SELECT FROM "QueuedMessage" WHERE "followsId" = a.id AND state = 'waiting') AS "goesOn",
      EXISTS (SELECT FROM "QueuedMessage" WHERE "conversationId" = a."conversationId" AND state = 'held') AS held,
      -- OFFSET keeps this a lookup for each tip. Hashed, it would read every call in the database.
      EXISTS (
        SELECT FROM "Attempt" other JOIN "ToolCall" c ON c."attemptId" = other.id
        WHERE other."turnId" = a."turnId" AND c."sideEffects" AND c.state = 'unknown' OFFSET 0
      ) AS unknown
    FROM "Attempt" a
    WHERE id = ANY(${conversations.flatMap(({ headAttemptId }) => headAttemptId ?? [])}::uuid[]) AND NOT imported`;
  const read = new Set(conversations.map(({ readAttemptId }) => readAttemptId));
  return new Map(tips.map((tip) => [tip.conversationId, markOf(tip, !read.has(tip.id))]));
}

function markOf({ status, reason, goesOn, unknown, held }: Tip, unread: boolean): Mark | undefined {
  if (status === "awaiting_approval") return { state: "awaiting_approval", unread: false };
  if (!isFinal(status) || goesOn) return { state: "answering", unread: false };
  if (unknown) return { state: "outcome_unknown", unread };
  if (status !== "completed" && reason !== "stopped_by_user") return { state: "unfinished", unread };
  if (held) return { state: "message_held", unread };
  return unread && status === "completed" ? { state: "finished", unread } : undefined;
}
