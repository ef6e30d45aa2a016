import { Pencil } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { AttachmentList } from "@/components/attachments/attachment-list";
import { CodeBlock } from "@/components/markdown/code-block";
import { Button, IconButton } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Fold } from "@/components/ui/fold";
import { isComposing, isSendKey } from "@/components/ui/keys";
import { ErrorNote } from "@/components/ui/note";
import { Pager } from "@/components/ui/pager";
import { useTask } from "@/components/ui/use-task";
import type { Place, Turn } from "@/lib/protocol/conversation";

export type QuestionProps = {
  turn: Turn;
  /** Who wrote it, if not the reader. */
  author?: string;
  /** A search led here, so none of it may be folded away. */
  found?: boolean;
  onEdit?: (turn: Turn, text: string) => Promise<void>;
  onMove?: (place: Place) => Promise<void>;
};

/** What the person said, with the ways to change it and to move between its versions. */
export function Question({ turn, author = "You", found, onEdit, onMove }: QuestionProps): ReactNode {
  const [editing, setEditing] = useState(false);
  const editButton = useRef<HTMLButtonElement>(null);
  const cancelled = useRef(false);
  useEffect(() => void (!editing && cancelled.current && editButton.current?.focus()), [editing]);
  const close = (byCancel: boolean): void => {
    cancelled.current = byCancel;
    setEditing(false);
  };
  const bubble = turn.text || turn.schema ? "max-w-[85%] rounded-3xl bg-wash px-4.5 py-2.5" : "sr-only";
  return (
    <>
      <h2 className="sr-only">{author} said</h2>
      <AttachmentList attachments={turn.attachments} className="-mb-2 items-end justify-end" />
      {editing ? (
        <Editor
          turn={turn}
          onSend={onEdit && ((text) => onEdit(turn, text))}
          onSent={() => close(false)}
          onCancel={() => close(true)}
        />
      ) : (
        <div className="group -mb-3 flex flex-col items-end">
          <div className={bubble}>
            <Words text={turn.text} found={found} />
            {turn.schema && (
              <Fold label="JSON Schema">
                <CodeBlock code={JSON.stringify(turn.schema, null, 2)} language="json" />
              </Fold>
            )}
          </div>
          <div className="flex items-center">
            <div className="flex pointer-fine:opacity-0 transition focus-within:opacity-100 group-hover:opacity-100">
              <CopyButton label="Copy message" text={() => turn.text} />
              {onEdit && <IconButton ref={editButton} label="Edit" icon={Pencil} onClick={() => setEditing(true)} />}
            </div>
            <Pager
              noun="version"
              ids={turn.versions}
              currentId={turn.id}
              onMove={onMove && ((turnId) => onMove({ turnId }))}
            />
          </div>
        </div>
      )}
    </>
  );
}

/** A long paste is folded, so that it does not bury the answer. */
function Words({ text, found = false }: { text: string; found?: boolean }): ReactNode {
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? found;
  const isLong = text.length > 1500 || text.split("\n", 21).length > 20;
  return (
    <>
      <p dir="auto" className={`wrap-anywhere whitespace-pre-wrap ${isLong && !open ? "line-clamp-8" : ""}`}>
        {text}
      </p>
      {isLong && (
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setChosen(!open)}
          className="mt-1 rounded font-medium text-accent text-sm"
        >
          {open ? "Show less" : "Show all"}
        </button>
      )}
    </>
  );
}

type EditorProps = { turn: Turn; onSend?: (text: string) => Promise<void>; onSent: () => void; onCancel: () => void };

function Editor({ turn, onSend, onSent, onCancel }: EditorProps): ReactNode {
  const task = useTask();
  const [text, setText] = useState(turn.text);
  const input = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    input.current?.focus();
    input.current?.setSelectionRange(input.current.value.length, input.current.value.length);
  }, []);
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
      <textarea
        ref={input}
        aria-label="Edited text"
        dir="auto"
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
        className="field-sizing-content block max-h-[50dvh] w-full resize-none px-5 pt-4 pb-2 outline-none"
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
