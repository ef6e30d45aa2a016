import { imagesToShow, loadFiles, tokensOf } from "@/lib/attachments/for-model";
import type { Turn } from "@/lib/db/generated/client";
import { attemptsAtTurns, type StoredAttempt } from "@/lib/log/read-attempts";
import type { Attachment } from "@/lib/protocol/attachment";
import { isImage } from "@/lib/protocol/attachment-limits";
import type { Diagnostics, Problem } from "@/lib/protocol/attempt";
import { estimateTokens, inputBudget } from "@/lib/providers/context-window";
import type { Message, Model } from "@/lib/providers/types";
import { answerMessages, wellFormed } from "./messages";
import { walkBranch } from "./walk-branch";

/** A turn with its answer, measured without reading its files. */
export type SizedTurn = { text: string; files: Attachment[]; answer: Message[]; tokens: number; problem?: Problem };

/** No text has more bytes than this to a token, by our estimate. It bounds how much is read. */
const maxBytesPerToken = 5;

/** The turns before `turn` on its branch, oldest first, as far back as the model's window could reach. */
export async function pastTurns(turn: Turn, model: Model): Promise<SizedTurn[]> {
  if (!turn.followsId) return [];
  const steps = await walkBranch(turn.conversationId, turn.followsId, { bytes: inputBudget(model) * maxBytesPerToken });
  const attempts = await attemptsAtTurns(steps.map(({ turnId }) => turnId));
  return steps.map((past) => {
    const atTurn = attempts.get(past.turnId) ?? [];
    const problem = problemOf(atTurn, past.attemptId);
    // A prompt that the provider's filter refused would have every later turn refused with it.
    if (problem === "content_filter") return { text: "", files: [], answer: [], tokens: 0 };
    return { ...sized(past, answerMessages(atTurn, past.attemptId, model.id), model), problem };
  });
}

export function sized(turn: Pick<Turn, "text" | "attachments">, answer: Message[], model: Model): SizedTurn {
  const { text } = turn;
  const files = turn.attachments as Attachment[];
  return { text, files, answer, tokens: countTokens([{ role: "user", text }, ...answer]) + tokensOf(files, model) };
}

/** The newest whole turns that fit in `budget` tokens. */
export function fitting(past: SizedTurn[], budget: number): SizedTurn[] {
  let room = budget;
  const overflow = past.findLastIndex(({ tokens }) => {
    room -= tokens;
    return room < 0;
  });
  return past.slice(overflow + 1);
}

type Shown = { messages: Message[]; sent: Attachment[]; omittedImages: number };

/** What the model is sent for these turns. Only now are their files read. */
export async function messagesOf(turns: SizedTurn[], model: Model): Promise<Shown> {
  const files = turns.flatMap((turn) => turn.files);
  // An image that the provider could not take would have every later turn refused with it.
  const sound = turns.filter(({ problem }) => problem !== "bad_request" && problem !== "context_too_long");
  const soundFiles = sound.flatMap((turn) => turn.files);
  const images = imagesToShow(soundFiles, model);
  const sent = files.filter((file) => !isImage(file) || images.includes(file));
  const userMessage = await loadFiles(sent);
  const messages = turns.flatMap(({ text, files, answer, tokens }) =>
    tokens > 0 ? [userMessage(text, files), ...answer] : [],
  );
  return { messages: wellFormed(messages), sent, omittedImages: files.length - sent.length };
}

function problemOf(attempts: StoredAttempt[], id: string): Problem | undefined {
  const attempt = attempts.find((candidate) => candidate.id === id);
  if (attempt?.status !== "failed_before_output" || attempt.continuesId) return undefined;
  return (attempt.diagnostics as Diagnostics).problem;
}

function countTokens(messages: Message[]): number {
  let tokens = 0;
  for (const message of messages) {
    tokens += estimateTokens(message.text) + 4;
    if (message.role === "user") continue;
    for (const call of message.calls) tokens += estimateTokens(call.name + call.arguments + call.result) + 8;
  }
  return tokens;
}
