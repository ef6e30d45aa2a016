import { Clock, MessageCircleWarning, Pencil, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { ErrorNote, Note } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";
import { isRefusal } from "@/lib/client";
import type { QueuedMessage } from "@/lib/protocol/conversation";
import { readDraft, writeDraft } from "./drafts";

type Props = {
  messages: QueuedMessage[];
  draftName: string;
  /** Given while a held message could be sent. */
  onSend?: (id: string) => Promise<void>;
  onWithdraw: (id: string) => Promise<void>;
};

/** The messages that wait for the answer to end, or that are held because of how it did. */
export function Queue({ messages, draftName, onSend, onWithdraw }: Props): ReactNode {
  const task = useTask();

  // It leaves the queue to be edited, so that it cannot be sent half changed. It is in the draft first, so that a lost
  // reply cannot lose it.
  const edit = async ({ id, text, schema, attachments }: QueuedMessage): Promise<void> => {
    const draft = readDraft(draftName);
    writeDraft(draftName, {
      text: [text, draft.text].filter(Boolean).join("\n\n"),
      schema: schema ? JSON.stringify(schema, null, 2) : draft.schema,
      files: [...attachments, ...draft.files],
    });
    document.querySelector<HTMLElement>("[aria-label=Message]")?.focus();
    await onWithdraw(id).catch((error) => {
      if (isRefusal(error)) writeDraft(draftName, draft);
      throw error;
    });
  };

  return (
    <div aria-live="polite">
      {messages.length > 0 && (
        <ul aria-label="Queued messages" className="mb-2 max-h-[30dvh] divide-y overflow-y-auto rounded-2xl bg-panel">
          {messages.map((message) => (
            <li key={message.id} className="flex flex-wrap items-center justify-end gap-1 py-2 pr-2 pl-4">
              <Message {...message} />
              <div className="flex items-center gap-1">
                {message.held && onSend && <Button onClick={() => task.run(() => onSend(message.id))}>Send now</Button>}
                <IconButton label="Edit queued message" icon={Pencil} onClick={() => task.run(() => edit(message))} />
                <IconButton
                  label="Remove queued message"
                  icon={X}
                  onClick={() => task.run(() => onWithdraw(message.id))}
                />
              </div>
            </li>
          ))}
        </ul>
      )}
      {task.error && <ErrorNote className="mb-2 px-4">{task.error}</ErrorNote>}
    </div>
  );
}

function Message({ text, attachments, held }: QueuedMessage): ReactNode {
  return (
    <div className="min-w-0 grow basis-56">
      <p dir="auto" className="wrap-anywhere line-clamp-2 whitespace-pre-wrap text-sm">
        {text}
      </p>
      <p className="truncate text-muted text-xs">{attachments.map(({ name }) => name).join(", ")}</p>
      {held ? (
        <Note icon={MessageCircleWarning} tone="caution" title="Not sent">
          {held.message}
        </Note>
      ) : (
        <Note icon={Clock}>Queued until the answer has finished</Note>
      )}
    </div>
  );
}
