import { CircleDashed, Download } from "lucide-react";
import { memo, type ReactNode, useMemo } from "react";
import { IconButton } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { downloadText } from "@/components/ui/download";
import { useLazy } from "@/components/ui/use-lazy";
import type { CodeNode } from "./growing-code";
import { byPosition, GrowingList } from "./growing-list";

/** The grammars weigh as much as the rest of the page, so they come only once there is code. */
const loadHighlighter = (): Promise<typeof import("./growing-code")> => import("./growing-code");

type Props = {
  code: string;
  /** All that followed the fence. Its first word is the language. */
  language: string;
  /** What Copy and Download give, if the code on screen is only a part, and what to say of that. */
  whole?: string;
  part?: string;
  /** Why the code should not be used as it is. */
  draft?: string;
  download?: { label: string; name: string };
  /** Takes the code's place. */
  picture?: ReactNode;
  /** Further buttons. */
  children?: ReactNode;
};

export function CodeBlock(props: Props): ReactNode {
  const { code, whole = code, part, language, draft, picture, children } = props;
  const [name = ""] = language.toLowerCase().split(/\s/);
  const { download = { label: "Download code", name: fileName(name) } } = props;
  return (
    <figure
      className={`not-prose overflow-hidden rounded-xl border bg-panel ${draft ? "border-dashed" : ""}`}
      dir="ltr"
    >
      <figcaption className="flex min-h-9 items-center gap-3 pr-1 pl-4 text-muted text-xs">
        <span className="wrap-anywhere min-w-10">{language || "text"}</span>
        {draft ? (
          <span className="flex shrink-0 items-center gap-1 font-medium text-caution">
            <CircleDashed className="size-3.5" /> {draft}
          </span>
        ) : (
          <span className="shrink-0">{part}</span>
        )}
        <span className="ml-auto flex">
          {children}
          {!draft && (
            <IconButton
              label={download.label}
              icon={Download}
              onClick={() => downloadText(download.name, `${whole}\n`)}
            />
          )}
          <CopyButton label={draft ? "Copy draft" : "Copy code"} text={() => whole} />
        </span>
      </figcaption>
      {picture ?? <Source code={code} language={name} />}
    </figure>
  );
}

/** Where a language's name is not its files' ending. */
const endings = new Map(
  Object.entries({
    python: "py",
    javascript: "js",
    typescript: "ts",
    bash: "sh",
    shell: "sh",
    ruby: "rb",
    rust: "rs",
    kotlin: "kt",
    csharp: "cs",
    "c#": "cs",
    "c++": "cpp",
    powershell: "ps1",
    markdown: "md",
    mermaid: "mmd",
    latex: "tex",
    text: "txt",
  }),
);

function fileName(language: string): string {
  return `code.${endings.get(language) ?? (/^[a-z]{1,5}$/.test(language) ? language : "txt")}`;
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
