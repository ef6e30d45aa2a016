"use client";

import { CircleAlert, CircleCheck, LoaderCircle, Upload } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Fold } from "@/components/ui/fold";
import { ErrorNote, Note } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";
import type { ImportResult } from "@/lib/chats/import/schemas";
import { type Stage, sendImport } from "./send-import";

const chats = (count: number): string => `${count.toLocaleString()} ${count === 1 ? "chat" : "chats"}`;

export function ImportChats(): ReactNode {
  const task = useTask();
  const picker = useRef<HTMLInputElement>(null);
  const [stage, setStage] = useState<Stage & { name: string }>();
  const [result, setResult] = useState<ImportResult>();

  // LibreChat exports a file for each chat, so several can be picked, and one that is refused stops no other.
  const start = (files: File[]): Promise<void> =>
    task.run(async () => {
      setResult(undefined);
      const total: ImportResult = { imported: 0, skipped: [] };
      for (const file of files) {
        setStage({ name: file.name, uploaded: 0 });
        const { imported, skipped } = await sendImport(file, (next) => setStage({ name: file.name, ...next })).catch(
          (error: Error) => {
            if (files.length === 1) throw error;
            return { imported: 0, skipped: [{ title: file.name, reason: error.message }] };
          },
        );
        total.imported += imported;
        total.skipped = total.skipped.concat(skipped);
      }
      setResult(total);
    });

  return (
    <div className="flex flex-col items-start gap-4">
      <input
        ref={picker}
        type="file"
        accept=".json,.zip"
        multiple
        hidden
        onChange={({ target }) => {
          if (target.files?.length) void start([...target.files]);
          // Otherwise picking the same file again would do nothing.
          target.value = "";
        }}
      />
      <Button size="large" icon={Upload} disabled={task.busy} onClick={() => picker.current?.click()}>
        Choose files
      </Button>
      {task.busy && stage && <Progress {...stage} />}
      {task.error && <ErrorNote>{task.error}</ErrorNote>}
      <div role="status" className="w-full">
        {result && (
          <Note icon={result.imported > 0 ? CircleCheck : CircleAlert} title={`Imported ${chats(result.imported)}`}>
            {result.skipped.length > 0 && `${result.skipped.length.toLocaleString()} skipped`}
          </Note>
        )}
      </div>
      {result && <Skipped skipped={result.skipped} />}
    </div>
  );
}

function Progress(stage: Stage & { name: string }): ReactNode {
  const uploading = "uploaded" in stage;
  const fraction = uploading ? stage.uploaded : stage.fraction;
  return (
    <div className="flex w-full max-w-md flex-col gap-2">
      <Note icon={LoaderCircle} title={`${uploading ? "Uploading" : "Importing"} ${stage.name}`}>
        {uploading ? `${Math.floor(fraction * 100)}%` : `${chats(stage.imported)} so far`}
      </Note>
      <progress aria-label="Import" value={fraction} className="w-full accent-accent" />
    </div>
  );
}

/** By reason, because a second import skips thousands of chats for the same one. */
function Skipped({ skipped }: Pick<ImportResult, "skipped">): ReactNode {
  const titles = new Map<string, string[]>(skipped.map(({ reason }) => [reason, []]));
  for (const { title, reason } of skipped) titles.get(reason)?.push(title);
  return [...titles].map(([reason, names]) => (
    <Note key={reason} icon={CircleAlert} title={names.length > 3 ? chats(names.length) : names.join(", ")}>
      {reason}
      {names.length > 3 && (
        <Fold label="Show which">
          <p className="whitespace-pre-line text-[13px]">{names.join("\n")}</p>
        </Fold>
      )}
    </Note>
  ));
}
