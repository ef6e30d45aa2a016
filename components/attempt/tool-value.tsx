import type { ReactNode } from "react";

/** A tool call's arguments or result. It is untrusted, so it is shown as plain text and never as markdown. */
export function ToolValue({ label, value }: { label: string; value: string }): ReactNode {
  return (
    <div className="flex flex-col gap-x-4 gap-y-0.5 sm:flex-row">
      <span className="shrink-0 text-muted leading-5 sm:w-28">{label}</span>
      <pre
        dir="auto"
        tabIndex={value.length > 200 || value.includes("\n") ? 0 : undefined}
        className="wrap-anywhere max-h-60 min-w-0 flex-1 overflow-y-auto whitespace-pre-wrap font-mono text-xs leading-5"
      >
        {spaced(value)}
      </pre>
    </div>
  );
}

/** Loosens compact JSON without parsing it, which would round long numbers: a person approves what they see. */
function spaced(value: string): string {
  if (!/^[[{]/.test(value)) return value;
  return value.replace(/"(?:[^"\\]|\\.)*"?|[,:](?=\S)/g, (part) => (part.startsWith('"') ? part : `${part} `));
}
