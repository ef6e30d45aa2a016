import { Pencil } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { AttachmentList } from "@/components/attachments/attachment-list";
import { CodeBlock } from "@/components/markdown/code-block";
import { byPosition } from "@/components/markdown/growing-list";
import { IconButton } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Fold } from "@/components/ui/fold";
import { Pager } from "@/components/ui/pager";
import type { Place, Turn } from "@/lib/protocol/conversation";
import { Editor } from "./editor";
import { useUnsent, writeUnsent } from "./unsent";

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
  // By its place, which all of a turn's versions share.
  const editKey = `edit:${turn.versions[0]}`;
  const edited = useUnsent<string>(editKey);
  const editing = edited !== null && author === "You";
  const editButton = useRef<HTMLButtonElement>(null);
  const [justOpened, setJustOpened] = useState(false);
  const cancelled = useRef(false);
  useEffect(() => void (!editing && cancelled.current && editButton.current?.focus()), [editing]);
  const open = (): void => {
    setJustOpened(true);
    writeUnsent(editKey, turn.text);
  };
  const close = (byCancel: boolean): void => {
    cancelled.current = byCancel;
    writeUnsent(editKey, null);
  };
  const bubble = turn.text || turn.schema ? "max-w-[85%] rounded-3xl bg-wash px-4.5 py-2.5" : "sr-only";
  return (
    <>
      <h2 className="sr-only">{author} said</h2>
      <AttachmentList attachments={turn.attachments} className="-mb-2 items-end justify-end" />
      {editing ? (
        <Editor
          turn={turn}
          text={edited}
          onType={(text) => writeUnsent(editKey, text)}
          takesFocus={justOpened}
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
              {onEdit && <IconButton ref={editButton} label="Edit" icon={Pencil} onClick={open} />}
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
      <div className={`flex flex-col gap-2 ${isLong && !open ? "max-h-48 overflow-hidden *:shrink-0" : ""}`}>
        {withCodeBlocks(text)}
      </div>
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

/** Only code fences are drawn. All else stays as it was typed. */
function withCodeBlocks(text: string): ReactNode {
  const parts = text.split(/\n?^```([^`\n]*)\n([\s\S]*?)\n```[ \t]*$\n?/m);
  return byPosition(parts, (part, at) => {
    if (at % 3 === 2) return <CodeBlock key={at} code={part} language={parts[at - 1]?.trim() ?? ""} />;
    if (at % 3 === 1 || part === "") return null;
    return (
      <p key={at} dir="auto" className="wrap-anywhere whitespace-pre-wrap">
        {part}
      </p>
    );
  });
}
