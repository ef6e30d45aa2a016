import { advice } from "@/lib/protocol/advice";
import type { Attempt } from "@/lib/protocol/attempt";
import { chainOf } from "@/lib/protocol/branch";
import type { Turn } from "@/lib/protocol/conversation";
import { earlyEndOf } from "@/lib/protocol/status";

// The Vercel AI SDK's messages and chunks, as far as we write them. Its own types are not imported, so nobody needs it.

/** The `metadata` of each answer. */
export type AnswerMetadata = Pick<Attempt, "status" | "reason" | "outcome" | "actions" | "toolCalls" | "sources">;

export type Message = {
  id: string;
  role: "user" | "assistant";
  metadata?: AnswerMetadata;
  parts: ({ type: "text"; text: string } | { type: "reasoning"; text: string })[];
};

type Kind = "text" | "reasoning";

export type Chunk =
  | { type: "start"; messageId: string }
  | { type: `${Kind}-start` | `${Kind}-end`; id: string }
  | { type: `${Kind}-delta`; id: string; delta: string }
  | { type: "message-metadata"; messageMetadata: AnswerMetadata }
  | { type: "finish"; finishReason: "stop" | "length" | "content-filter" | "other" }
  | { type: "error"; errorText: string };

/** An attempt's fields in the order that they are shown, and the kind of part that each becomes. */
const fields = [
  ["reasoning", "reasoning"],
  ["text", "text"],
  ["refusal", "text"],
] as const;

function metadataOf({ status, reason, outcome, actions, toolCalls, sources }: Attempt): AnswerMetadata {
  return { status, reason, outcome, actions, toolCalls, sources };
}

/** The question, and a message for each attempt that its answer is made of. */
export function messagesOf({ id, text, attempts, currentAttemptId }: Turn): Message[] {
  const answers = chainOf(attempts, currentAttemptId).map(
    (attempt): Message => ({
      id: attempt.id,
      role: "assistant",
      metadata: metadataOf(attempt),
      parts: fields.flatMap(([field, type]) => (attempt[field] ? { type, text: attempt[field] } : [])),
    }),
  );
  return [{ id, role: "user", parts: [{ type: "text", text }] }, ...answers];
}

/** What takes a message from one state of its attempt to a later one. */
export function chunksBetween(before: Attempt | undefined, now: Attempt): Chunk[] {
  const chunks: Chunk[] = before ? [] : [{ type: "start", messageId: now.id }];
  for (const [id, kind] of fields) {
    const delta = now[id].slice(before?.[id].length);
    if (delta && !before?.[id]) chunks.push({ type: `${kind}-start`, id });
    if (delta) chunks.push({ type: `${kind}-delta`, id, delta });
  }
  if (before?.status !== now.status || before.toolCalls !== now.toolCalls || before.sources !== now.sources) {
    chunks.push({ type: "message-metadata", messageMetadata: metadataOf(now) });
  }
  return chunks;
}

/** Only a completed answer finishes with `stop`. A broken one is an error, after which `useChat` keeps the text. */
export function lastChunks(attempt: Attempt): Chunk[] {
  const ends = fields.flatMap(([id, kind]): Chunk[] => (attempt[id] ? [{ type: `${kind}-end`, id }] : []));
  const { status, reason, diagnostics } = attempt;
  if (status === "completed") return [...ends, { type: "finish", finishReason: "stop" }];
  if (status === "incomplete" || status === "cancelled") {
    return [...ends, { type: "finish", finishReason: finishReasons[earlyEndOf(attempt) ?? "other"] }];
  }
  const errorText = diagnostics.problem ? advice[diagnostics.problem] : `The answer broke off (${reason}).`;
  return [...ends, { type: "error", errorText }];
}

const finishReasons = { limit: "length", filter: "content-filter", other: "other" } as const;
