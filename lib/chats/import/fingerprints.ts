import { hash } from "node:crypto";
import type { ChatDocument, DocumentAttempt, DocumentTurn } from "@/lib/chats/export/document";
import { splitNotes } from "./file-notes";
import { leftOut, ownSource } from "./message";
import { paced } from "./paced";
import { Unreadable } from "./unreadable";

// Ids change from one account to the next, and one id may stand for more text in a later export. So a turn or an
// attempt is known by a hash of its content and of all that leads up to it, which is the same in every copy.

export type Fingerprints = {
  turns: Map<DocumentTurn, string>;
  /** `start` leaves the content out, so an attempt shares it with a copy that was made while it was being written. */
  attempts: Map<DocumentAttempt, { whole: string; start: string }>;
};

export const digest = (...parts: unknown[]): string => hash("sha256", JSON.stringify(parts));

/** Also checks the links: each leads to what came before it, which rules out loops. */
export async function fingerprints(document: ChatDocument): Promise<Fingerprints> {
  const result: Fingerprints = { turns: new Map(), attempts: new Map() };
  const byId = new Map<string | null, string>([[null, ""]]);
  const counts = new Map<string, number>();
  // Twins, such as two retries with one answer, are told apart by their order.
  const numbered = (print: string): string => {
    counts.set(print, (counts.get(print) ?? 0) + 1);
    return `${print}.${counts.get(print)}`;
  };

  for await (const turn of paced(document.turns)) {
    if (!byId.has(turn.followsId)) throw brokenLink();
    const turnTime = turn.attempts.some(isForeign) ? null : turn.createdAt;
    const turnPrint = numbered(digest(byId.get(turn.followsId), turnTime, turnContent(turn)));
    result.turns.set(turn, turnPrint);
    for await (const attempt of paced(continuedFirst(turn.attempts))) {
      if (byId.has(attempt.id)) throw new Unreadable("Two of its attempts have the same id.");
      const start = digest(turnPrint, byId.get(attempt.continuesId), isForeign(attempt) ? null : attempt.createdAt);
      const whole = numbered(digest(start, attemptContent(attempt)));
      result.attempts.set(attempt, { whole, start });
      byId.set(attempt.id, whole);
    }
  }
  if (!byId.has(document.headAttemptId)) throw brokenLink();
  return result;
}

/** Another product's file may have no times, and each import of it then makes up its own. */
function isForeign({ diagnostics }: DocumentAttempt): boolean {
  return (diagnostics.importedFrom ?? ownSource) !== ownSource;
}

/** The same whether its files came along or not. */
function turnContent(turn: DocumentTurn): unknown[] {
  const { words, notes } = splitNotes(turn);
  return [words, [...notes, ...turn.attachments.map(({ name }) => leftOut(name))].sort()];
}

/** Without the state of its calls, which may change after an attempt has ended. */
function attemptContent({ status, text, reasoning, refusal, toolCalls }: DocumentAttempt): unknown[] {
  return [status, text, reasoning, refusal, toolCalls.map((call) => [call.name, call.arguments])];
}

/** An export is in the order of time, in which a continuation comes too early if a clock was wrong. */
function continuedFirst(attempts: DocumentAttempt[]): DocumentAttempt[] {
  const continuing = new Map<string | null, DocumentAttempt[]>(attempts.map(({ continuesId }) => [continuesId, []]));
  for (const attempt of attempts) continuing.get(attempt.continuesId)?.push(attempt);
  const ordered = continuing.get(null) ?? [];
  for (const { id } of ordered) {
    for (const next of continuing.get(id) ?? []) ordered.push(next);
    continuing.delete(id);
  }
  if (ordered.length < attempts.length) throw brokenLink();
  return ordered;
}

function brokenLink(): Unreadable {
  return new Unreadable("It refers to an attempt that is missing or out of order.");
}
