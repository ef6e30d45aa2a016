import { Paperclip } from "lucide-react";
import { type ClipboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { ErrorNote } from "@/components/ui/note";
import type { Attachment } from "@/lib/protocol/attachment";
import { FileChip, PendingChip } from "./chip";
import type { DraftFiles } from "./use-files";

/** Takes files that are picked with its button, or dropped anywhere on the page. */
export function FilePicker({ add, labelled }: Pick<DraftFiles, "add"> & { labelled?: boolean }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [dragging, setDragging] = useState(false);
  const onDrag = useEffectEvent((event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Otherwise the browser would leave the page to show the file.
    event.preventDefault();
    setDragging(event.type === "dragover");
    if (event.type === "drop") add([...event.dataTransfer.files]);
  });
  useEffect(() => {
    const controller = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, onDrag, { signal: controller.signal });
    }
    return () => controller.abort();
  }, []);

  return (
    <>
      {labelled ? (
        <Button icon={Paperclip} className="self-start" onClick={() => input.current?.click()}>
          Add files
        </Button>
      ) : (
        <IconButton label="Attach files" icon={Paperclip} onClick={() => input.current?.click()} />
      )}
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          add([...(target.files ?? [])]);
          // So that picking the same file again counts as a change.
          target.value = "";
        }}
      />
      {dragging && (
        <div className="pointer-events-none fixed inset-3 z-50 grid place-items-center rounded-3xl border-2 border-accent border-dashed bg-canvas/90 font-medium">
          Drop documents, spreadsheets, slides or images
        </div>
      )}
    </>
  );
}

const pastedName = "Pasted text.txt";
/** In characters: past this, a paste would bury the question that goes with it. */
const longPaste = 5000;

/** Attaches pasted files, and folds a long text into one. */
export function pasteFiles(event: ClipboardEvent, add: DraftFiles["add"]): void {
  const { files, types } = event.clipboardData;
  const text = event.clipboardData.getData("text/plain");
  // Word and Excel put a picture of the copied text beside the text itself.
  const isText = files.length === 0 || (types.includes("text/html") && types.includes("text/plain"));
  if (isText && text.length < longPaste) return;
  event.preventDefault();
  add(isText ? [new File([text], pastedName)] : [...files]);
}

type TrayProps = DraftFiles & { className?: string; onUnfold?: (file: Attachment) => void };

/** A draft's files, each with its own state. What stands in the way of sending never scrolls out of view. */
export function FileTray({ files, pending, notes, unsuited, remove, className = "", onUnfold }: TrayProps): ReactNode {
  if (files.length + pending.length === 0) return null;
  const refused = pending.filter(({ refusal }) => refusal);
  const [only] = refused.length === 1 ? refused : [];
  const unfold = (file: Attachment): ReactNode =>
    onUnfold && file.name === pastedName && <Button onClick={() => onUnfold(file)}>Put it in the message</Button>;
  return (
    <div className={`flex flex-col gap-1 ${className}`}>
      <ul aria-label="Attachments" className="flex max-h-[28dvh] flex-wrap items-start gap-2 overflow-y-auto py-1">
        {refused.map(({ key, ...file }) => (
          <PendingChip key={key} {...file} />
        ))}
        {files.map((file) => (
          <FileChip
            key={file.id}
            file={file}
            note={notes[file.id]}
            action={unfold(file)}
            onRemove={() => remove(file)}
          />
        ))}
        {pending.map(({ key, ...file }) => !file.refusal && <PendingChip key={key} {...file} />)}
      </ul>
      {refused.length > 0 && (
        <ErrorNote className="px-1.5">
          {only ? `“${only.name}” was` : `${refused.length} files were`} not attached.
        </ErrorNote>
      )}
      {unsuited && <ErrorNote className="px-1.5">{unsuited}</ErrorNote>}
    </div>
  );
}
