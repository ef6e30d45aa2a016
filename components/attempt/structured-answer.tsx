import { BadgeCheck, CircleDashed } from "lucide-react";
import type { ReactNode } from "react";
import { CodeBlock } from "@/components/markdown/code-block";
import { Note } from "@/components/ui/note";
import type { Attempt } from "@/lib/protocol/attempt";
import { isFinal } from "@/lib/protocol/status";

/** `goesOn` says that another attempt continues it, and has the verdict on both. */
type Props = { attempt: Attempt; text: string; goesOn: boolean };

/** The value is handed over only when the server says that it is valid. Text that merely parses is a draft. */
export function StructuredAnswer({ attempt: { structured, status }, text, goesOn }: Props): ReactNode {
  if (structured?.state === "valid") {
    return (
      <>
        <CodeBlock
          code={JSON.stringify(structured.value, null, 2)}
          language="json"
          download={{ label: "Download JSON", name: "answer.json" }}
        />
        <Note icon={BadgeCheck} tone="good" title="Matches the schema" />
      </>
    );
  }
  if (text === "") return null;
  return (
    <>
      <CodeBlock code={text} language="json" draft="Draft" />
      {isFinal(status) && !goesOn && (
        <Note icon={CircleDashed} tone="caution" title="Not a valid answer">
          {structured?.errors.join(" ") || "Only a finished answer is checked against the schema."}
        </Note>
      )}
    </>
  );
}
