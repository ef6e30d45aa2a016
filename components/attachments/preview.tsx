import { Download, Info } from "lucide-react";
import type { ReactNode } from "react";
import useSWRInfinite from "swr/infinite";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { LoadMore } from "@/components/ui/load-more";
import { Loaded } from "@/components/ui/loaded";
import { Note } from "@/components/ui/note";
import type { PartList } from "@/lib/protocol/attachment";
import { partsPerPage } from "@/lib/protocol/attachment-limits";
import type { ApiError } from "@/lib/protocol/error";

type Props = {
  id: string;
  name: string;
  warning?: string;
  /** Shows only the parts that an attempt read. */
  read?: { attemptId: string; parts: number[] };
  action?: ReactNode;
  onClose: () => void;
};

const gone = "This file has been deleted, or its preset is no longer shared with you.";

/** A file as the model gets it, as plain text: what is styled here could hide what it reads. */
export function Preview({ id, name, warning, read, action, onClose }: Props): ReactNode {
  const pathOf = (page: number): string => {
    const only = read?.parts.slice(page * partsPerPage, (page + 1) * partsPerPage);
    return `/api/attachments/${id}/parts?${read ? `attemptId=${read.attemptId}&only=${only}` : `from=${page * partsPerPage + 1}`}`;
  };
  const { data, error, mutate, setSize } = useSWRInfinite<PartList, ApiError>(pathOf, {
    revalidateFirstPage: false,
    shouldRetryOnError: false,
  });
  const parts = data?.flatMap((page) => page.parts);
  const more = read ? (parts?.length ?? 0) < read.parts.length : data?.at(-1)?.more;
  return (
    <Dialog
      wide
      title={name}
      lead={read ? "The passages that the model was given." : "As the model gets it."}
      onClose={onClose}
    >
      {warning && (
        <Note icon={Info} tone="caution" className="mt-2">
          {warning}
        </Note>
      )}
      <section
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        aria-label="Content"
        className="my-4 max-h-[55dvh] overflow-auto rounded-xl border bg-panel p-3"
      >
        <Loaded from={{ data: parts, error: error?.status === 404 ? new Error(gone) : error, mutate }}>
          {(all) =>
            all.map(({ number, place, text, picture }) => (
              <div key={number}>
                {read && <h3 className="mb-1 font-medium text-muted text-xs first-letter:uppercase">{place}</h3>}
                <pre dir="auto" className="whitespace-pre-wrap font-mono text-xs leading-5 [unicode-bidi:plaintext]">
                  {text}
                </pre>
                {picture && (
                  <Picture id={id} part={number} alt={place} className="mx-auto mb-3 max-w-full rounded border" />
                )}
              </div>
            ))
          }
        </Loaded>
        {data && more && <LoadMore key={data.length} label="More" load={() => setSize(data.length + 1)} />}
      </section>
      <div className="flex flex-wrap items-center justify-end gap-2">
        {!read && (
          <a
            href={`/api/attachments/${id}`}
            download
            className="mr-auto flex items-center gap-1.5 rounded text-muted text-sm hover:text-ink"
          >
            <Download className="size-3.5" /> Download
          </a>
        )}
        {action}
        <Button onClick={onClose}>Close</Button>
      </div>
    </Dialog>
  );
}

export function Picture({
  id,
  part = 1,
  alt,
  ...rest
}: {
  id: string;
  part?: number;
  alt: string;
  className: string;
}): ReactNode {
  // biome-ignore lint/performance/noImgElement: Next's image optimiser has no session to fetch it with
  return <img src={`/api/attachments/${id}/picture?part=${part}`} alt={alt} loading="lazy" {...rest} />;
}
