import { db } from "@/lib/db/client";
import type { Turn } from "@/lib/db/generated/client";
import type { Diagnostics } from "@/lib/protocol/attempt";
import { estimateTokens } from "@/lib/providers/models";
import type { Message } from "@/lib/providers/types";
import { attemptsAtTurns } from "./read";
import type { StoredAttempt } from "./sql/read-attempts";
import { walkBranch } from "./sql/walk-branch";
import { answerMessages } from "./transcript";

export type PastTurn = { messages: Message[]; tokens: number };

/** No text has more bytes than this to a token, by our estimate. It bounds how much is read. */
const maxBytesPerToken = 5;
const tokensPerImage = 1500;

/** The turns before `turn` on its branch, oldest first, as far back as `budget` tokens could reach. */
export async function pastTurns(turn: Turn, model: string, budget: number): Promise<PastTurn[]> {
  if (!turn.followsId) return [];
  const steps = await walkBranch(turn.conversationId, turn.followsId, { bytes: budget * maxBytesPerToken });
  const ids = steps.map((step) => step.turnId);
  const [turns, attempts] = await Promise.all([
    db().turn.findMany({ where: { id: { in: ids } } }),
    attemptsAtTurns(ids),
  ]);
  const turnById = new Map(turns.map((past) => [past.id, past]));
  return steps.map(({ turnId, attemptId }) => {
    const past = turnById.get(turnId);
    const atTurn = attempts.get(turnId) ?? [];
    const kept = past && !wasRefused(atTurn, attemptId);
    const messages = kept ? [userMessage(past), ...answerMessages(atTurn, attemptId, model)] : [];
    return { messages, tokens: countTokens(messages) };
  });
}

export function userMessage({ text }: Turn): Message {
  return { role: "user", text };
}

/** A prompt that the provider's filter refused would have every later turn refused with it. */
function wasRefused(attempts: StoredAttempt[], id: string): boolean {
  const attempt = attempts.find((candidate) => candidate.id === id);
  if (attempt?.status !== "failed_before_output" || attempt.continuesId) return false;
  return (attempt.diagnostics as Diagnostics).problem === "content_filter";
}

/** The newest whole turns that fit in `budget` tokens. */
export function fitting(past: PastTurn[], budget: number): PastTurn[] {
  let room = budget;
  const overflow = past.findLastIndex(({ tokens }) => {
    room -= tokens;
    return room < 0;
  });
  return past.slice(overflow + 1);
}

export function countTokens(messages: Message[]): number {
  let tokens = 0;
  for (const message of messages) {
    tokens += estimateTokens(message.text) + 4;
    if (message.role === "user") tokens += (message.images?.length ?? 0) * tokensPerImage;
    else for (const call of message.calls) tokens += estimateTokens(call.name + call.arguments + call.result) + 8;
  }
  return tokens;
}
