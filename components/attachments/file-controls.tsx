import { Info, Paperclip } from "lucide-react";
import { type ClipboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { ErrorNote, Note } from "@/components/ui/note";
import { AttachmentList } from "./attachment-list";
import type { DraftFiles } from "./use-files";

/** Takes files that are picked with its button, or dropped anywhere on the page. */
export function FilePicker({ add }: Pick<DraftFiles, "add">): ReactNode {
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
      <IconButton label="Attach files" icon={Paperclip} onClick={() => input.current?.click()} />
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
          Drop images, PDFs or text files
        </div>
      )}
    </>
  );
}

export function pasteFiles(event: ClipboardEvent, add: DraftFiles["add"]): void {
  const { files, types } = event.clipboardData;
  // Word and Excel put a picture of the copied text beside the text itself.
  if (files.length === 0 || (types.includes("text/html") && types.includes("text/plain"))) return;
  event.preventDefault();
  add([...files]);
}

/** A draft's files, with whatever the person should know about them before sending. */
export function FileTray({ files, uploading, errors, unsuited, remove }: DraftFiles): ReactNode {
  return (
    <div className="flex max-h-[30dvh] flex-col gap-1 overflow-y-auto px-3.5 pt-2.5 empty:hidden">
      <AttachmentList attachments={files} uploading={uploading} onRemove={remove} />
      {[...new Set(unsuited ? [...errors, unsuited] : errors)].map((message) => (
        <ErrorNote key={message} className="px-1.5">
          {message}
        </ErrorNote>
      ))}
      {files.map(
        ({ id, warning }) =>
          warning && (
            <Note key={id} role="status" icon={Info} tone="caution" className="px-1.5">
              {warning}
            </Note>
          ),
      )}
    </div>
  );
}
