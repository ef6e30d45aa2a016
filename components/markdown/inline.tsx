import { characterEntitiesHtml4 } from "character-entities-html4";
import { ImageIcon } from "lucide-react";
import type { MarkedToken, Token } from "marked";
import { createElement, type ReactNode } from "react";
import { byPosition } from "./growing-list";
import { Maths } from "./maths";
import { isMaths } from "./maths-syntax";

const entities = new Map(Object.entries({ ...characterEntitiesHtml4, apos: "'" }));

/** Tokens become React elements and never HTML, so nothing that a model writes can run or fetch. */
export function inline(tokens: Token[]): ReactNode {
  return byPosition(tokens as MarkedToken[], drawToken);
}

function drawToken(token: MarkedToken, key: number): ReactNode {
  switch (token.type) {
    case "text":
      return token.tokens ? inline(token.tokens) : decode(token.text);
    case "escape":
      return token.text;
    case "strong":
    case "em":
    case "del":
      return createElement(token.type, { key }, inline(token.tokens));
    case "codespan":
      if (isMaths(token)) return <Maths key={key} source={token.text} display={token.maths === "display"} />;
      return <code key={key}>{token.text}</code>;
    case "br":
      return <br key={key} />;
    case "checkbox":
      return <input key={key} type="checkbox" checked={token.checked} disabled aria-label="Done" />;
    case "link":
      return token.autolink ? link(key, token.href, token.text) : link(key, decode(token.href), inline(token.tokens));
    case "image":
      // Loading it would tell its host whatever the model was tricked into putting in the address.
      return link(key, decode(token.href), [
        <ImageIcon key="icon" className="mr-1 inline size-4" />,
        token.text || "Image",
      ]);
    default:
      return token.raw;
  }
}

function link(key: number, href: string, children: ReactNode): ReactNode {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return <span key={key}>{children}</span>;
  return (
    <a key={key} href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

function decode(text: string): string {
  return text.replace(/&(\w+);/g, (reference, name) => entities.get(name) ?? reference);
}
