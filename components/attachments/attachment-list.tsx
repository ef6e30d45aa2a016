import { FileText, LoaderCircle, X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import type { Attachment } from "@/lib/protocol/attachment";
import { isImage, megabyte } from "@/lib/protocol/attachment-limits";

type Props = {
  attachments: Attachment[];
  /** Files that are still on their way to the server. */
  uploading?: { key: number; name: string; cancel: () => void }[];
  /** Given in the composer, where images are drawn small. */
  onRemove?: (attachment: Attachment) => void;
};

const card = "flex h-14 min-w-0 max-w-60 items-center rounded-xl border bg-raised";

export function AttachmentList({ attachments, uploading = [], onRemove }: Props): ReactNode {
  if (attachments.length + uploading.length === 0) return null;
  return (
    <ul
      aria-label="Attachments"
      className={`flex flex-wrap gap-2 ${onRemove ? "py-1" : "-mb-2 items-end justify-end"}`}
    >
      {attachments.map((file) => {
        const href = `/api/attachments/${file.id}`;
        const picture = (className: string, alt: string): ReactNode => (
          // biome-ignore lint/performance/noImgElement: Next's image optimiser has no session to fetch it with
          <img src={href} alt={alt} loading="lazy" className={`shrink-0 object-cover ${className}`} />
        );
        return isImage(file) && !onRemove ? (
          <li key={file.id}>
            <a href={href} target="_blank" rel="noreferrer" className="block rounded-xl">
              {picture("h-36 w-48 max-w-full rounded-xl border bg-raised", file.name)}
            </a>
          </li>
        ) : (
          <li key={file.id} className={card}>
            <a href={href} target="_blank" rel="noreferrer" className="flex min-w-0 items-center rounded-xl pl-2">
              {isImage(file) ? (
                picture("size-10 rounded-lg", "")
              ) : (
                <FileText className="m-2 size-6 shrink-0 text-accent" />
              )}
              <Caption name={file.name} detail={describe(file)} />
            </a>
            {onRemove && <Remove name={file.name} onClick={() => onRemove(file)} />}
          </li>
        );
      })}
      {uploading.map(({ key, name, cancel }) => (
        <li key={key} className={`${card} pl-2`}>
          <LoaderCircle className="m-2.5 size-5 shrink-0 animate-spin text-muted" />
          <Caption name={name} detail="Reading" />
          <Remove name={name} onClick={cancel} />
        </li>
      ))}
    </ul>
  );
}

function Caption({ name, detail }: { name: string; detail: string }): ReactNode {
  return (
    <span className="min-w-0 pr-3 pl-2 text-[13px] leading-5">
      <span dir="auto" title={name} className="block truncate font-medium">
        {name}
      </span>
      <span className="block truncate text-muted text-xs">{detail}</span>
    </span>
  );
}

function Remove({ name, onClick }: { name: string; onClick: () => void }): ReactNode {
  return <IconButton label={`Remove ${name}`} icon={X} onClick={onClick} className="mr-1 -ml-2" />;
}

function describe(file: Attachment): string {
  const kind = isImage(file) ? "Image" : file.mediaType === "application/pdf" ? "PDF" : "Text";
  const size = file.size < megabyte ? `${Math.ceil(file.size / 1024)} KB` : `${(file.size / megabyte).toFixed(1)} MB`;
  return `${kind} · ${size}`;
}
