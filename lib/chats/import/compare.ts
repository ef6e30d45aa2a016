import type { ChatDocument, DocumentAttempt, DocumentTurn } from "@/lib/chats/export/document";
import { readDocuments } from "@/lib/chats/export/read";
import { inSlowQueue } from "@/lib/team/slow-queue";
import { type Fingerprints, fingerprints } from "./fingerprints";
import { paced } from "./paced";

/** A chat as a file has it. */
export type Incoming = { document: ChatDocument; prints: Fingerprints };

/** The account's copy of that chat, and its own row for each of the file's turns and attempts that it has. */
export type Copy = {
  id: string;
  head?: DocumentAttempt;
  turns: Map<DocumentTurn, DocumentTurn>;
  attempts: Map<DocumentAttempt, DocumentAttempt>;
};

export async function compare(userId: string, id: string, incoming: Incoming): Promise<Copy | undefined> {
  const [stored] = await inSlowQueue(userId, () => readDocuments(userId, [id]));
  if (!stored) return undefined;
  const copy: Copy = { id, turns: new Map(), attempts: new Map() };

  const ours = await fingerprints(stored);
  const turns = new Map<string, DocumentTurn>();
  const attempts = new Map<string, DocumentAttempt>();
  const byStart = new Map<string, DocumentAttempt>();
  for await (const [turn, print] of paced(ours.turns)) turns.set(print, turn);
  for await (const [attempt, { whole, start }] of paced(ours.attempts)) {
    attempts.set(whole, attempt);
    // The longest, because only it can hold all that another has.
    if (attempt.text.length >= (byStart.get(start)?.text.length ?? 0)) byStart.set(start, attempt);
    if (attempt.id === stored.headAttemptId) copy.head = attempt;
  }

  const builtOn = new Set<string | null>();
  for await (const [turn, print] of paced(incoming.prints.turns)) {
    const same = turns.get(print);
    if (same) copy.turns.set(turn, same);
    builtOn.add(turn.followsId);
    for (const { continuesId } of turn.attempts) builtOn.add(continuesId);
  }
  for await (const [attempt, { whole, start }] of paced(incoming.prints.attempts)) {
    const later = byStart.get(start);
    // What was said after half an answer stays after that half, so then the half is needed too.
    const outgrown = later && !builtOn.has(attempt.id) && isBeginningOf(attempt, later);
    const same = attempts.get(whole) ?? (outgrown ? later : undefined);
    if (same) copy.attempts.set(attempt, same);
  }
  return copy;
}

function isBeginningOf(part: DocumentAttempt, whole: DocumentAttempt): boolean {
  return (
    part.reason === "unfinished_in_export" &&
    part.toolCalls.length <= whole.toolCalls.length &&
    (["text", "reasoning", "refusal"] as const).every((field) => whole[field].startsWith(part[field]))
  );
}
