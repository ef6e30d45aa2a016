import { useEffect, useEffectEvent } from "react";
import type { Task } from "@/components/ui/use-task";
import { isRefusal, type NewTurn, tipOf } from "@/lib/client";
import type { QueuedMessage, Turn } from "@/lib/protocol/conversation";
import { type Draft, readDraft, useDraft, writeDraft } from "./drafts";

export type SendOptions = {
  /** The draft's name changes when a new conversation gets its id. */
  draftName: () => string;
  /** The turns on screen, once they have loaded. */
  turns: Turn[] | undefined;
  queue: QueuedMessage[];
  onSend: (turn: NewTurn) => Promise<void>;
};

/** Sends the draft. It leaves the composer once the server is known to have it, by its reply or by the transcript. */
export function useSend({ draftName, turns, queue, onSend }: SendOptions, task: Task): () => Promise<void> {
  const name = draftName();
  const draft = useDraft(name);
  const waiting = queue.filter(({ state }) => state === "waiting");
  const lastSeen = turns && (waiting.at(-1)?.id ?? tipOf(turns)?.attemptId ?? null);

  const settle = useEffectEvent(() => {
    // As a task, this also takes away the error that told the person to try again.
    if (hasArrived(draft, [...(turns ?? []), ...waiting])) void task.run(async () => writeDraft(name));
    else writeDraft(name, { ...draft, sentAfter: undefined });
  });
  const movedOn = draft.sentAfter !== undefined && lastSeen !== undefined && lastSeen !== draft.sentAfter;
  useEffect(() => void (movedOn && !task.busy && settle()), [movedOn, task.busy]);

  return async () => {
    const { text, files } = draft;
    const schema = parseSchema(draft.schema);
    const finish = (left: Draft): void => {
      writeDraft(name);
      writeDraft(draftName(), left);
    };
    writeDraft(name, { ...draft, sentAfter: lastSeen });
    try {
      await onSend({ text, schema, attachments: files });
    } catch (error) {
      if (isRefusal(error)) finish({ ...readDraft(name), sentAfter: undefined });
      throw error;
    }
    const { text: typed, files: added } = readDraft(name);
    finish({
      text: typed.startsWith(text) ? typed.slice(text.length) : typed,
      schema: null,
      files: added.filter((file) => !files.includes(file)),
    });
  };
}

function hasArrived({ text, files, sentAfter }: Draft, messages: (Turn | QueuedMessage)[]): boolean {
  const isSeen = (before?: Turn | QueuedMessage): boolean =>
    before && "attempts" in before
      ? before.attempts.some(({ id }) => id === sentAfter)
      : (before?.id ?? null) === sentAfter;
  const next = messages.find((_message, index) => isSeen(messages[index - 1]));
  const ids = (list: { id: string }[]): string => list.map(({ id }) => id).join();
  return next?.text === text && ids(next.attachments) === ids(files);
}

function parseSchema(source: string | null): NewTurn["schema"] {
  if (!source?.trim()) return undefined;
  try {
    return JSON.parse(source.trim());
  } catch (error) {
    throw new Error(`The schema is not valid JSON. ${(error as Error).message}`);
  }
}
