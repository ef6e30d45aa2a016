import {
  type ChatDocument,
  type DocumentAttempt,
  type DocumentTurn,
  documentSchema,
} from "@/lib/chats/export/document";
import { parseJson } from "@/lib/json/parse";
import { isFinal } from "@/lib/protocol/status";
import { verdict } from "@/lib/protocol/verdict";
import { ownSource, unfinished } from "../message";
import { paced } from "../paced";
import { anyList, anyObject, check, checkEntry, Unreadable } from "../unreadable";

const wholeTurn = documentSchema.shape.turns.element;
const attemptSchema = wholeTurn.shape.attempts.element;
const turnSchema = wholeTurn.extend({
  schema: anyObject.nullable(),
  attempts: anyList.refine((attempts) => attempts.length > 0, "A turn needs an attempt"),
});
const chatSchema = documentSchema.extend({ turns: anyList });

export async function readHoldfast(value: unknown): Promise<ChatDocument> {
  const chat = check(chatSchema, value);
  const turns: DocumentTurn[] = [];
  for await (const rawTurn of paced(chat.turns)) {
    const place = `turns.${turns.length}`;
    const turn = checkEntry(turnSchema, rawTurn, place, ["schema", "attempts"]);
    checkDepth(turn.schema);
    const attempts: DocumentAttempt[] = [];
    for await (const raw of paced(turn.attempts)) {
      const attempt = checkEntry(attemptSchema, raw, `${place}.attempts.${attempts.length}`, ["value"]);
      if (attempt.structured?.state === "valid") checkDepth(attempt.structured.value);
      attempts.push(final(attempt));
    }
    turns.push({ ...turn, attempts });
  }
  return { ...chat, turns };
}

/** One that was live when it was exported will never be given the rest. */
function final(attempt: DocumentAttempt): DocumentAttempt {
  return {
    ...attempt,
    ...(!isFinal(attempt.status) && verdict(attempt, unfinished)),
    toolCalls: attempt.toolCalls.map(settled),
    diagnostics: { ...attempt.diagnostics, importedFrom: attempt.diagnostics.importedFrom || ownSource },
    endedAt: attempt.endedAt ?? attempt.createdAt,
  };
}

/** A call that was pending in the export may have run since. */
function settled(call: DocumentAttempt["toolCalls"][number]): typeof call {
  const pending = call.state === "requested" || call.state === "started" || call.approval === "pending";
  return pending ? { ...call, state: "unknown", approval: null } : call;
}

function checkDepth(value: unknown): void {
  try {
    parseJson(JSON.stringify(value ?? null));
  } catch {
    throw new Unreadable("It has a JSON Schema or a structured answer that is nested too deeply.");
  }
}
