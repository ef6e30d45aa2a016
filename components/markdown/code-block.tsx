import { CircleDashed } from "lucide-react";
import { memo, type ReactNode, useMemo } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import type { CodeNode } from "./growing-code";
import { byPosition, GrowingList } from "./growing-list";

import { useLazy } from "./use-lazy";

/** The grammars weigh as much as the rest of the page, so they come only once there is code. */
const loadHighlighter = (): Promise<typeof import("./growing-code")> => import("./growing-code");

type Props = { code: string; language: string; draft?: string; picture?: ReactNode; children?: ReactNode };

/** `draft` says why the code should not be used as it is. `picture` takes its place. `children` are further buttons. */
export function CodeBlock({ code, language, draft, picture, children }: Props): ReactNode {
  return (
    <figure
      className={`not-prose overflow-hidden rounded-xl border bg-panel ${draft ? "border-dashed" : ""}`}
      dir="ltr"
    >
      <figcaption className="flex h-9 items-center gap-3 pr-1 pl-4 text-muted text-xs">
        <span className="truncate">{language || "text"}</span>
        {draft && (
          <span className="flex shrink-0 items-center gap-1 font-medium text-caution">
            <CircleDashed className="size-3.5" /> {draft}
          </span>
        )}
        <span className="ml-auto flex">
          {children}
          <CopyButton label={draft ? "Copy draft" : "Copy code"} text={() => code} />
        </span>
      </figcaption>
      {picture ?? <Source code={code} language={language} />}
    </figure>
  );
}

function Source({ code, language }: Props): ReactNode {
  const highlighter = useLazy(loadHighlighter);
  const growing = useMemo(() => highlighter && new highlighter.GrowingCode(language), [highlighter, language]);
  return (
    <pre
      // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard
      tabIndex={0}
      className="overflow-x-auto px-4 pb-3.5 font-mono text-[13px] text-ink leading-6 -outline-offset-2"
    >
      <code>{growing ? <GrowingList items={growing.read(code)} as={Chunk} box="span" /> : code}</code>
    </pre>
  );
}

const Chunk = memo(function Chunk({ item }: { item: CodeNode[] }): ReactNode {
  return <span className="block">{byPosition(item, drawNode)}</span>;
});

function drawNode(node: CodeNode, key: number): ReactNode {
  if (node.type !== "element") return node.type === "text" ? node.value : null;
  return (
    <span key={key} className={(node.properties.className as string[]).join(" ")}>
      {byPosition(node.children, drawNode)}
    </span>
  );
}
