import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import GrowingTextArea from "react-textarea-autosize";
import { Button } from "@/components/ui/button";
import { isComposing, isSendKey } from "@/components/ui/keys";
import { ErrorNote } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";
import type { Turn } from "@/lib/protocol/conversation";

type Props = {
  turn: Turn;
  text: string;
  onType: (text: string) => void;
  /** False for an edit that was left earlier, which must not pull the page to itself. */
  takesFocus: boolean;
  onSend?: (text: string) => Promise<void>;
  onSent: () => void;
  onCancel: () => void;
};

export function Editor({ turn, text, onType, takesFocus, onSend, onSent, onCancel }: Props): ReactNode {
  const task = useTask();
  const input = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (!takesFocus) return;
    input.current?.focus();
    input.current?.setSelectionRange(input.current.value.length, input.current.value.length);
  }, [takesFocus]);
  const canSend = onSend && (text.trim() !== "" || turn.attachments.length > 0);
  const send = (): void => void (canSend && task.run(() => onSend(text).then(onSent)));
  // An edit whose reply was lost can turn up in this place by itself. Sending it again would make another version.
  const [openedOn] = useState(turn.id);
  const closeIfSent = useEffectEvent((id: string) => id !== openedOn && turn.text === text && onSent());
  useEffect(() => void closeIfSent(turn.id), [turn.id]);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape" && !isComposing(event)) onCancel();
    if (!isSendKey(event)) return;
    event.preventDefault();
    send();
  };
  return (
    <div className="rounded-3xl border border-accent/60 bg-raised">
      <GrowingTextArea
        ref={input}
        aria-label="Edited text"
        dir="auto"
        value={text}
        onChange={(event) => onType(event.target.value)}
        onKeyDown={onKeyDown}
        className="block max-h-[50dvh] w-full resize-none px-5 pt-4 pb-2 outline-none"
      />
      {task.error && <ErrorNote className="px-5">{task.error}</ErrorNote>}
      <div className="flex items-center gap-2 p-3 pl-5">
        <p className="mr-auto text-muted text-xs">The earlier version is kept.</p>
        <Button onClick={onCancel}>Cancel</Button>
        <Button look="primary" disabled={!canSend || task.busy} onClick={send}>
          Send edit
        </Button>
      </div>
    </div>
  );
}
