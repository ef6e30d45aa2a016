import type { MarkedToken, Token, Tokens } from "marked";
import { createContext, createElement, memo, type ReactNode, use, useMemo, useState } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { type Clipped, clip } from "@/lib/markdown/clip";
import { numberOf, toCells } from "@/lib/markdown/convert";
import { GrowingMarkdown } from "@/lib/markdown/growing-markdown";
import { lex, lexUnfinished, openFence } from "@/lib/markdown/lex";
import { isMaths } from "@/lib/markdown/maths-syntax";
import { joinParts, seamAfter } from "@/lib/markdown/seam";
import { CodeBlock } from "./code-block";
import { Diagram } from "./diagram";
import { byPosition, GrowingList } from "./growing-list";
import { inline } from "./inline";
import { Maths } from "./maths";

/** `cut` is a text that ended before it was finished. */
export type Progress = "growing" | "whole" | "cut";

type Props = {
  text: string;
  /** Of the whole answer, with what comes after. */
  progress: Progress;
  /** The text that this one continues, and those that continue it. They are read with it, and not shown. */
  before?: string;
  after?: string[];
};

const DraftCode = createContext<Tokens.Code | undefined>(undefined);

export const Markdown = memo(function Markdown({ text, progress, before = "", after = [] }: Props): ReactNode {
  const [growing] = useState(() => new GrowingMarkdown());
  const seam = useMemo(() => seamAfter(before), [before]);
  const [earlier, own] = seam(text);
  const [next] = after;
  const source = joinParts([earlier + own, ...after]);
  const end = next === undefined ? Infinity : seamAfter(earlier + own)(next)[0].length;
  // One reading of the whole at the end resolves links that were defined after their use.
  const read = progress === "growing" ? growing.read(source) : progress === "cut" ? lexUnfinished(source) : lex(source);
  const tokens = clip(read, source, earlier.length, end);
  return (
    <div className="markdown prose">
      <DraftCode value={progress === "cut" ? openFence(tokens) : undefined}>
        <GrowingList items={tokens} as={Block} box="div" />
      </DraftCode>
    </div>
  );
});

function blocks(tokens: Token[]): ReactNode {
  const [first, second, ...rest] = tokens as MarkedToken[];
  // In a tight list a task's box comes before its text, and in a loose one inside it.
  const merged =
    first?.type === "checkbox" && second?.type === "text"
      ? [{ ...second, tokens: [first, ...(second.tokens ?? [])] }, ...rest]
      : (tokens as MarkedToken[]);
  return byPosition(merged, (token, key) => <Block key={key} item={token} />);
}

const Block = memo(function Block({ item: token }: { item: MarkedToken }): ReactNode {
  switch (token.type) {
    case "space":
      return null;
    case "hr":
      return <hr />;
    case "heading":
      // The page's own title is the only first-level heading.
      return createElement(`h${Math.min(token.depth + 1, 6)}`, { dir: "auto" }, inline(token.tokens));
    case "code":
      return <Code token={token} />;
    case "blockquote":
      return <blockquote dir="auto">{blocks(token.tokens)}</blockquote>;
    case "list":
      return createElement(token.ordered ? "ol" : "ul", { dir: "auto" }, <GrowingList items={token.items} as={Item} />);
    case "table":
      return <Table token={token} />;
    default:
      return <p>{inline(token.type === "paragraph" ? token.tokens : [token])}</p>;
  }
});

function Code({ token }: { token: Clipped<Tokens.Code> }): ReactNode {
  const { text, lang = "", goesOn, whole = token } = token;
  const isDraft = use(DraftCode) === token;
  const open = openFence([token]) !== undefined;
  if (open && isMaths(token)) return <p className="whitespace-pre-wrap">{token.raw}</p>;
  // Neither is drawn before it is closed, so a delta costs no more than in any other code.
  if (!open && !goesOn && lang === "math") return <Maths source={whole.text} display />;
  if (!open && !goesOn && lang === "mermaid") return <Diagram source={whole.text} />;
  const part = goesOn ? "Continues below" : whole === token ? undefined : "Continued from above";
  return (
    <CodeBlock
      code={text}
      whole={whole.text}
      language={lang}
      part={part}
      draft={isDraft ? "Incomplete draft" : undefined}
    />
  );
}

const Item = memo(function Item({ item }: { item: Tokens.ListItem }): ReactNode {
  return <li value={numberOf(item)}>{blocks(item.tokens)}</li>;
});

function Table({ token }: { token: Clipped<Tokens.Table> }): ReactNode {
  return (
    <div className="table-frame">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls sideways must be reachable by keyboard */}
      <div tabIndex={0} className="min-w-0 flex-1 overflow-x-auto">
        <table dir="auto">
          <thead>
            <Row item={token.header} />
          </thead>
          <tbody>
            <GrowingList items={token.rows} as={Row} />
          </tbody>
        </table>
      </div>
      <CopyButton label="Copy table" text={() => toCells(token.whole ?? token)} />
    </div>
  );
}

const Row = memo(function Row({ item: cells }: { item: Tokens.TableCell[] }): ReactNode {
  const draw = ({ header, align, tokens }: Tokens.TableCell, key: number): ReactNode =>
    createElement(header ? "th" : "td", { key, "data-align": align }, inline(tokens));
  return <tr>{byPosition(cells, draw)}</tr>;
});
