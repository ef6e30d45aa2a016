import { Fragment, type ReactNode } from "react";
import { isObject, tryParseJson } from "@/lib/json/parse";

/** A tool call's arguments or result. It is untrusted, so it is shown as plain text and never as markdown. */
export function ToolValue({ label, value }: { label: string; value: string }): ReactNode {
  return (
    <Labelled label={label}>
      <pre
        dir="auto"
        tabIndex={value.length > 200 || value.includes("\n") ? 0 : undefined}
        className="wrap-anywhere max-h-60 min-w-0 flex-1 overflow-y-auto whitespace-pre-wrap font-mono text-xs leading-5"
      >
        {spaced(value)}
      </pre>
    </Labelled>
  );
}

/** The arguments of a call that has passed its checks, after which parsing changes no value. Each is on its own line. */
export function ToolFields({ label, value }: { label: string; value: string }): ReactNode {
  const parsed = tryParseJson(value);
  const fields = isObject(parsed) ? Object.entries(parsed) : [];
  if (fields.length === 0) return <ToolValue label={label} value={value} />;
  return (
    <Labelled label={label}>
      <dl className="wrap-anywhere grid min-w-0 flex-1 grid-cols-[fit-content(40%)_1fr] gap-x-4 gap-y-1 leading-5">
        {fields.map(([name, field]) => (
          <Fragment key={name}>
            <dt className="text-muted">{name}</dt>
            <dd dir="auto" className="justify-self-start whitespace-pre-wrap font-medium">
              {typeof field === "string" && field.trim() ? field : spaced(JSON.stringify(field))}
            </dd>
          </Fragment>
        ))}
      </dl>
    </Labelled>
  );
}

function Labelled({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-col gap-x-4 gap-y-0.5 sm:flex-row">
      <span className="shrink-0 text-muted leading-5 sm:w-28">{label}</span>
      {children}
    </div>
  );
}

/** Loosens compact JSON without parsing it, which would round long numbers: a person approves what they see. */
function spaced(value: string): string {
  if (!/^[[{]/.test(value)) return value;
  return value.replace(/"(?:[^"\\]|\\.)*"?|[,:](?=\S)/g, (part) => (part.startsWith('"') ? part : `${part} `));
}
