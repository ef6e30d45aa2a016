import { BadgeCheck, CircleDashed, Download } from "lucide-react";
import type { ReactNode } from "react";
import { CodeBlock } from "@/components/markdown/code-block";
import { IconButton } from "@/components/ui/button";
import { Note } from "@/components/ui/note";
import type { Attempt } from "@/lib/protocol/attempt";
import { isFinal } from "@/lib/protocol/status";

/** The value is handed over only when the server says that it is valid. Text that merely parses is a draft. */
export function StructuredAnswer({
  attempt: { structured, status },
  text,
}: {
  attempt: Attempt;
  text: string;
}): ReactNode {
  if (structured?.state === "valid") {
    const json = JSON.stringify(structured.value, null, 2);
    return (
      <>
        <CodeBlock code={json} language="json">
          <IconButton label="Download JSON" icon={Download} onClick={() => download(json)} />
        </CodeBlock>
        <Note icon={BadgeCheck} tone="good" title="Matches the schema" />
      </>
    );
  }
  return (
    <>
      <CodeBlock code={text} language="json" draft="Draft" />
      {isFinal(status) && (
        <Note icon={CircleDashed} tone="caution" title="Not a valid answer">
          {structured?.errors.join(" ") || "Only a finished answer is checked against the schema."}
        </Note>
      )}
    </>
  );
}

function download(json: string): void {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: "answer.json" }).click();
  URL.revokeObjectURL(href);
}
