import { BookOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Preview } from "@/components/attachments/preview";
import { Fold } from "@/components/ui/fold";
import type { Attempt, FileSource } from "@/lib/protocol/attempt";

/** One quiet line that says what the model was given of the files. It opens to the passages. */
export function Receipt({ attempt: { id, sources } }: { attempt: Attempt }): ReactNode {
  const [shown, setShown] = useState<FileSource>();
  const files = sources.filter((source) => source.type === "file");
  if (files.length === 0) return null;
  const label = (
    <>
      <BookOpen className="mr-1 size-3.5 shrink-0" />
      <span className="wrap-anywhere text-left text-[13px] leading-5">{inWords(files)}</span>
    </>
  );
  return (
    <Fold label={label}>
      <ul className="flex flex-col gap-1 text-[13px]">
        {files
          .toSorted((a, b) => Number(isUnread(a)) - Number(isUnread(b)))
          .map((file) => (
            <li key={file.attachmentId ?? file.name} className="wrap-anywhere">
              {file.attachmentId && !isUnread(file) ? (
                <button
                  type="button"
                  onClick={() => setShown(file)}
                  className="rounded text-left text-ink underline decoration-line underline-offset-4"
                >
                  <bdi>{file.name}</bdi>
                </button>
              ) : (
                <bdi>{file.name}</bdi>
              )}
              {` · ${file.summary ?? "whole"}${file.fromPreset ? " · from the preset" : ""}`}
              {file.warning && <span className="block text-xs">{file.warning}</span>}
            </li>
          ))}
      </ul>
      {shown?.attachmentId && (
        <Preview
          id={shown.attachmentId}
          name={shown.name}
          read={shown.parts && { attemptId: id, parts: shown.parts }}
          onClose={() => setShown(undefined)}
        />
      )}
    </Fold>
  );
}

function isUnread({ places }: FileSource): boolean {
  return places?.length === 0;
}

function inWords(files: FileSource[]): string {
  const [first] = files;
  const gaps = files.some((file) => file.warning && !isUnread(file)) ? ", with notes" : "";
  if (first && files.length === 1)
    return `Read ${first.summary ? `${first.summary} in ${first.name}` : `${first.name} whole`}${gaps}`;
  const whole = files.filter(({ places }) => places === null).length;
  const unread = files.filter(isUnread).length;
  const inPart = files.length - whole - unread;
  if (whole === files.length) return `Read ${whole} files whole${gaps}`;
  const shares = [whole && `${whole} whole`, inPart && `${inPart} in part`, unread && `${unread} not at all`];
  return `Of ${files.length} files, read ${new Intl.ListFormat("en-GB").format(shares.filter((share) => share !== 0))}${gaps}`;
}
