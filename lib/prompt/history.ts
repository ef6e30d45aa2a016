import { imagesToShow, imageTokens, readPicture } from "@/lib/attachments/images";
import type { Turn } from "@/lib/db/generated/client";
import { attemptsAtTurns, type StoredAttempt } from "@/lib/log/read-attempts";
import type { Attachment } from "@/lib/protocol/attachment";
import { isImage } from "@/lib/protocol/attachment-limits";
import type { Diagnostics, Problem } from "@/lib/protocol/attempt";
import { estimateTokens, inputBudget } from "@/lib/providers/context-window";
import type { Message, Model } from "@/lib/providers/types";
import { isFileCall, type Shown } from "./documents";
import { answerMessages, wellFormed } from "./messages";
import { walkBranch } from "./walk-branch";

/** A turn with its answer, measured with its images and without its documents. */
export type SizedTurn = { text: string; files: Attachment[]; answer: Message[]; tokens: number; problem?: Problem };

/** No text has more bytes than this to a token, by our estimate. It bounds how much is read. */
const maxBytesPerToken = 5;

/** The turns before `turn` on its branch, oldest first, as far back as the model's window could reach. */
export async function pastTurns(turn: Turn, model: Model): Promise<SizedTurn[]> {
  if (!turn.followsId) return [];
  const steps = await walkBranch(turn.conversationId, turn.followsId, { bytes: inputBudget(model) * maxBytesPerToken });
  const attempts = await attemptsAtTurns(steps.map(({ turnId }) => turnId));
  return steps.map((past) => {
    // Old passages would crowd the conversation out of the window. The model can search for them again.
    const atTurn = (attempts.get(past.turnId) ?? []).map((attempt) => ({
      ...attempt,
      calls: attempt.calls.filter((call) => !isFileCall(call)),
    }));
    const problem = problemOf(atTurn, past.attemptId);
    // A prompt that the provider's filter refused would have every later turn refused with it.
    if (problem === "content_filter") return { text: "", files: [], answer: [], tokens: 0 };
    return { ...sized(past, answerMessages(atTurn, past.attemptId, model.id), model), problem };
  });
}

export function sized(turn: Pick<Turn, "text" | "attachments">, answer: Message[], model: Model): SizedTurn {
  const { text } = turn;
  const files = turn.attachments as Attachment[];
  return { text, files, answer, tokens: countTokens([{ role: "user", text }, ...answer]) + imageTokens(files, model) };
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

/** The images of these turns that the model is shown. */
export function imagesOf(turns: SizedTurn[], model: Model): { sent: Attachment[]; omitted: number } {
  const images = turns.flatMap((turn) => turn.files).filter(isImage);
  // An image that the provider could not take would have every later turn refused with it.
  const sound = turns.filter(({ problem }) => problem !== "bad_request" && problem !== "context_too_long");
  const shown = imagesToShow(
    sound.flatMap((turn) => turn.files),
    model,
  );
  return { sent: images.filter((image) => shown.includes(image)), omitted: images.length - shown.length };
}

/** Each document stands where it was first attached. The preset's, and those of turns that are left out, come first. */
export async function messagesOf(
  turns: SizedTurn[],
  images: Attachment[],
  documents: Map<string, Shown>,
): Promise<Message[]> {
  const waiting = new Map(documents);
  const messages: Message[] = [];
  for (const { text, files, answer } of turns.filter(({ tokens }) => tokens > 0)) {
    const shown: Shown[] = [];
    for (const file of files) {
      const document = waiting.get(file.id);
      waiting.delete(file.id);
      shown.push(document ?? (await imageOrName(file, images.includes(file))));
    }
    messages.push(userMessage(shown, text), ...answer);
  }
  return wellFormed(waiting.size > 0 ? [userMessage([...waiting.values()], ""), ...messages] : messages);
}

async function imageOrName(file: Attachment, isSent: boolean): Promise<Shown> {
  const image = isSent ? await readPicture(file.id, 1) : undefined;
  const how = image ? " image" : isImage(file) ? ", but left out of what you are shown" : " again";
  return { text: `[Attached${how}: ${JSON.stringify(file.name)}]`, images: image ? [image] : [] };
}

function userMessage(files: Shown[], words: string): Message {
  const text = [...files.map((file) => file.text), words].filter(Boolean).join("\n\n");
  return { role: "user", text, images: files.flatMap(({ images }) => images) };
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
