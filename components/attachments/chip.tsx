import { CircleAlert, FileText, LoaderCircle, X } from "lucide-react";
import { type MouseEvent, type ReactNode, useState } from "react";
import { IconButton } from "@/components/ui/button";
import type { Attachment } from "@/lib/protocol/attachment";
import { isImage, megabyte } from "@/lib/protocol/attachment-limits";
import { Picture, Preview } from "./preview";
import type { Pending } from "./use-files";

const card = "flex min-h-14 min-w-0 max-w-full items-center rounded-xl border bg-raised sm:max-w-88";

const kinds: [RegExp, string][] = [
  [/^image/, "Image"],
  [/pdf$/, "PDF"],
  [/spreadsheet|excel/, "Spreadsheet"],
  [/presentation/, "Slides"],
  [/rfc822/, "Email"],
  [/^application/, "Document"],
];

type Props = {
  file: Attachment;
  /** What the chosen model will not be given of it. */
  note?: string;
  /** Given in a draft, where an image is drawn small. */
  onRemove?: () => void;
  /** One more thing to do with it, in its preview. */
  action?: ReactNode;
};

/** A file, with all that the person should know of it. It opens to what the model gets. */
export function FileChip({ file, note, onRemove, action }: Props): ReactNode {
  const [previewing, setPreviewing] = useState(false);
  const link = {
    href: `/api/attachments/${file.id}`,
    onClick: (event: MouseEvent): void => {
      event.preventDefault();
      setPreviewing(true);
    },
  };
  const remark = [file.warning, note].filter(Boolean).join(" ");
  const preview = previewing && <Preview {...file} action={action} onClose={() => setPreviewing(false)} />;
  if (isImage(file) && !onRemove && !remark) {
    return (
      <li>
        <a {...link} className="block rounded-xl">
          <Picture
            id={file.id}
            alt={file.name}
            className="h-36 w-48 max-w-full rounded-xl border bg-raised object-cover"
          />
        </a>
        {preview}
      </li>
    );
  }
  return (
    <li className={card}>
      <a {...link} className="flex min-w-0 items-center rounded-xl pl-2">
        {isImage(file) ? (
          <Picture id={file.id} alt="" className="size-10 shrink-0 rounded-lg object-cover" />
        ) : (
          <FileText className="m-2 size-6 shrink-0 text-accent" />
        )}
        <Caption name={file.name}>
          <span className="block truncate">{describe(file)}</span>
          {remark && <span className="line-clamp-3 text-caution">{remark}</span>}
        </Caption>
      </a>
      {onRemove && <Remove name={file.name} onClick={onRemove} />}
      {preview}
    </li>
  );
}

export function PendingChip({ name, refusal, dismiss }: Omit<Pending, "key">): ReactNode {
  return (
    <li className={`${card} border-dashed pl-2`}>
      {refusal ? (
        <CircleAlert className="m-2.5 size-5 shrink-0 text-danger" />
      ) : (
        <LoaderCircle className="m-2.5 size-5 shrink-0 animate-spin text-muted" />
      )}
      <Caption name={name}>{refusal?.replace(`“${name}”`, "It") ?? "Reading"}</Caption>
      <Remove name={name} onClick={dismiss} />
    </li>
  );
}

function Caption({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <span className="min-w-0 py-1.5 pr-3 pl-2 text-[13px] leading-5">
      <span dir="auto" title={name} className="block truncate font-medium">
        {name}
      </span>
      <span className="block text-muted text-xs">{children}</span>
    </span>
  );
}

function Remove({ name, onClick }: { name: string; onClick: () => void }): ReactNode {
  return <IconButton label={`Remove ${name}`} icon={X} onClick={onClick} className="mr-1 -ml-2" />;
}

function describe({ mediaType, size, encoding }: Attachment): string {
  const kind = kinds.find(([pattern]) => pattern.test(mediaType))?.[1] ?? "Text";
  const bytes = size < megabyte ? `${Math.ceil(size / 1024)} KB` : `${(size / megabyte).toFixed(1)} MB`;
  return [kind, bytes, encoding && `read as ${encoding}`].filter(Boolean).join(" · ");
}
