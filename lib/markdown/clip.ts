import type { MarkedToken, Token, Tokens } from "marked";
import { isMaths } from "./maths-syntax";

/** A code block or a table of which only a part is in view. */
export type Clipped<Whole> = Whole & { whole?: Whole; goesOn?: boolean };

/** Markup between two pieces of text is seldom longer. A match further on is some other place. */
const maxMarkup = 400;

/**
 * What of `tokens` was written between `from` and `to` in their `source`. A continued answer is lexed as one text, and
 * each attempt's block shows its own stretch. Stretches that meet leave out nothing, and repeat only a table's heading.
 */
export function clip(tokens: MarkedToken[], source: string, from: number, to: number): MarkedToken[] {
  // Tokens do not know their places, so each piece of text is looked for after the one before it.
  let cursor = 0;
  function find(text: string): number {
    const distance = source.slice(cursor, cursor + maxMarkup + text.length).indexOf(text);
    const start = cursor + Math.max(distance, 0);
    cursor = start + text.length;
    return start;
  }
  const inView = (place: number): boolean => place >= from && place < to;
  const restInView = (): boolean => cursor >= from && to === Infinity;

  /** The part of `text` that is in view, and whether more follows it. */
  function stretch(text: string): { text: string; goesOn: boolean } {
    let [start, end] = [0, 0];
    for (const line of text.split(/(?<=\n)/)) {
      const place = find(line);
      start += Math.min(Math.max(from - place, 0), line.length);
      end += Math.min(Math.max(to - place, 0), line.length);
    }
    return { text: text.slice(start, end), goesOn: end < text.length };
  }

  function each<Item>(items: Item[], clipOne: (item: Item) => Item | undefined): Item[] {
    const kept: Item[] = [];
    for (const [index, item] of items.entries()) {
      // Whole and unchanged, so that React skips what it has drawn already.
      if (restInView()) return kept.concat(items.slice(index));
      const part = clipOne(item);
      if (part) kept.push(part);
    }
    return kept;
  }

  function withChildren<Parent extends { tokens: Token[] }>(parent: Parent): Parent | undefined {
    if (parent.tokens.length === 0) return inView(cursor) ? parent : undefined;
    const children = each(parent.tokens as MarkedToken[], clipToken);
    return children.length > 0 ? { ...parent, tokens: children } : undefined;
  }

  function clipRow(row: Tokens.TableCell[]): Tokens.TableCell[] | undefined {
    const cells = row.map((cell) => withChildren(cell));
    return cells.some(Boolean) ? row.map((cell, column) => cells[column] ?? { ...cell, tokens: [] }) : undefined;
  }

  function clipItem(item: Tokens.ListItem): Tokens.ListItem | undefined {
    find(item.raw.trimStart().split(/\s/, 1)[0] ?? "");
    return withChildren(item);
  }

  function clipCode(code: Tokens.Code): Clipped<Tokens.Code> | undefined {
    if (code.codeBlockStyle !== "indented") find(code.raw.trimStart().split("\n", 1)[0] ?? "");
    if (code.text === "") return inView(cursor - 1) ? code : undefined;
    const part = stretch(code.text);
    if (part.text === code.text) return code;
    return part.text === "" ? undefined : { ...code, ...part, whole: code };
  }

  function clipToken(token: MarkedToken): MarkedToken | undefined {
    // Half a formula cannot be typeset, so all of it stands where it ends.
    if (isMaths(token)) {
      stretch(token.raw.trim());
      return inView(cursor - 1) ? token : undefined;
    }
    switch (token.type) {
      case "space":
        return undefined;
      case "code":
        return clipCode(token);
      case "list": {
        const items = each(token.items, clipItem);
        return items.length > 0 ? { ...token, items } : undefined;
      }
      case "table": {
        const [header, rows] = [clipRow(token.header), each(token.rows, clipRow)];
        return header || rows.length > 0 ? ({ ...token, rows, whole: token } as Clipped<Tokens.Table>) : undefined;
      }
      case "link": {
        const link = withChildren(token);
        find(token.raw.slice(token.raw.indexOf(token.text) + token.text.length));
        return link;
      }
      case "text":
      case "codespan": {
        if ("tokens" in token && token.tokens) return withChildren({ ...token, tokens: token.tokens });
        const { text } = stretch(token.text);
        return text === "" ? undefined : { ...token, text };
      }
      case "paragraph":
      case "heading":
      case "blockquote":
      case "strong":
      case "em":
      case "del":
        return withChildren(token);
      default:
        return inView(find(token.type === "br" ? "\n" : token.raw.trim())) ? token : undefined;
    }
  }

  return each(tokens, clipToken);
}
