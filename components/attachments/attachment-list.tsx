import type { ReactNode } from "react";
import type { Attachment } from "@/lib/protocol/attachment";
import { FileChip } from "./chip";

/** Files that have been sent, or that a preset holds. */
export function AttachmentList({
  attachments,
  className,
}: {
  attachments: Attachment[];
  className: string;
}): ReactNode {
  if (attachments.length === 0) return null;
  return (
    <ul aria-label="Attachments" className={`flex flex-wrap gap-2 ${className}`}>
      {attachments.map((file) => (
        <FileChip key={file.id} file={file} />
      ))}
    </ul>
  );
}
