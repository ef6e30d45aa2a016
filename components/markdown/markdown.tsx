import type { MarkedToken, Token, Tokens } from "marked";
import { createContext, createElement, memo, type ReactNode, use, useState } from "react";
import { CodeBlock } from "./code-block";
import { Diagram } from "./diagram";
import { byPosition, GrowingList } from "./growing-list";
import { GrowingMarkdown } from "./growing-markdown";
import { inline } from "./inline";
import { continuedMark } from "./lead-in";
import { lex, openFence } from "./lex";
import { Maths } from "./maths";
import { isMaths } from "./maths-syntax";

/** `cut` is a text that ended before it was finished. */
export type Progress = "growing" | "whole" | "cut";

const DraftCode = createContext<Tokens.Code | undefined>(undefined);

export const Markdown = memo(function Markdown({ text, progress }: { text: string; progress: Progress }): ReactNode {
  const [growing] = useState(() => new GrowingMarkdown());
  // One reading of the whole at the end resolves links that were defined after their use.
  const tokens = progress === "growing" ? growing.read(text) : lex(text);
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
    case "def":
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
      return createElement(
        token.ordered ? "ol" : "ul",
        { start: token.ordered ? token.start : undefined, dir: "auto" },
        <GrowingList items={token.items} as={Item} />,
      );
    case "table":
      return <Table token={token} />;
    default:
      return <p>{inline(token.type === "paragraph" ? token.tokens : [token])}</p>;
  }
});

function Code({ token }: { token: Tokens.Code }): ReactNode {
  const continued = token.lang?.endsWith(continuedMark) ? "Continued from above" : undefined;
  const draft = use(DraftCode) === token ? "Incomplete draft" : continued;
  const open = openFence([token]) !== undefined;
  if (open && isMaths(token)) return <p className="whitespace-pre-wrap">{token.raw}</p>;
  // What is left of a block when a continuation does nothing but close it.
  if (token.text.trim() === "" && !open) return null;
  // Neither is drawn before it is closed, so a delta costs no more than in any other code.
  if (!open && token.lang === "math") return <Maths source={token.text} display />;
  if (!open && token.lang === "mermaid") return <Diagram source={token.text} />;
  return <CodeBlock code={token.text} language={token.lang?.split(/\s/)[0] ?? ""} draft={draft} />;
}

const Item = memo(function Item({ item }: { item: Tokens.ListItem }): ReactNode {
  return <li>{blocks(item.tokens)}</li>;
});

function Table({ token }: { token: Tokens.Table }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls sideways must be reachable by keyboard
    <div tabIndex={0} className="table-frame">
      <table dir="auto">
        <thead>
          <Row item={token.header} />
        </thead>
        <tbody>
          <GrowingList items={token.rows} as={Row} />
        </tbody>
      </table>
    </div>
  );
}

const Row = memo(function Row({ item: cells }: { item: Tokens.TableCell[] }): ReactNode {
  const draw = ({ header, align, tokens }: Tokens.TableCell, key: number): ReactNode =>
    createElement(header ? "th" : "td", { key, "data-align": align }, inline(tokens));
  return <tr>{byPosition(cells, draw)}</tr>;
});
