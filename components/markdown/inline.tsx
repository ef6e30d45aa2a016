import { ImageIcon } from "lucide-react";
import type { MarkedToken, Token, Tokens } from "marked";
import { createElement, type ReactNode } from "react";
import { decodeEntities, isCitation } from "@/lib/markdown/convert";
import { isMaths } from "@/lib/markdown/maths-syntax";
import { byPosition } from "./growing-list";
import { Maths } from "./maths";

/** Tokens become React elements and never HTML, so nothing that a model writes can run or fetch. */
export function inline(tokens: Token[]): ReactNode {
  return byPosition(tokens as MarkedToken[], drawToken);
}

function drawToken(token: MarkedToken, key: number): ReactNode {
  switch (token.type) {
    case "text":
      return token.tokens ? inline(token.tokens) : withFootnotes(decodeEntities(token.text), key);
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
      if (token.autolink)
        return link(
          key,
          token,
          token.tokens.map((part) => ("text" in part ? part.text : "")),
        );
      return link(key, token, isCitation(token) ? ["[", inline(token.tokens), "]"] : inline(token.tokens));
    case "image":
      // Loading it would tell its host whatever the model was tricked into putting in the address.
      return link(key, token, [<ImageIcon key="icon" className="mr-1 inline size-4" />, token.text || "Image"]);
    default:
      return token.raw;
  }
}

function link(key: number, token: Tokens.Link | Tokens.Image, children: ReactNode): ReactNode {
  const href = "autolink" in token && token.autolink ? token.href : decodeEntities(token.href);
  return (
    <a key={key} href={href} title={[token.title, href].filter(Boolean).join("\n")} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

/** A note stays where the model wrote it, so its mark and its text are both plain to see. */
function withFootnotes(text: string, key: number): ReactNode {
  if (!text.includes("[^")) return text;
  const parts = text.split(/\[\^(\d{1,3})\]/);
  return <span key={key}>{byPosition(parts, (part, at) => (at % 2 ? <sup key={at}>[{part}]</sup> : part))}</span>;
}
