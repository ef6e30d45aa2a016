import { characterEntitiesHtml4 } from "character-entities-html4";
import { type MarkedToken, Parser, Renderer, type Token, type Tokens } from "marked";
import { lex } from "./lex";
import { isMaths } from "./maths-syntax";

// An answer in the forms that other programs take: plain text, HTML for an email, and cells for a spreadsheet.

const entities = new Map(Object.entries({ ...characterEntitiesHtml4, apos: "'" }));

export function decodeEntities(text: string): string {
  return text.replace(/&(\w+);/g, (reference, name) => entities.get(name) ?? reference);
}

/** The number that the model gave an item. Counting from the first would turn steps 1, 3 and 7 into 1, 2 and 3. */
export function numberOf({ raw }: Tokens.ListItem): number | undefined {
  const [, digits] = /^\s*(\d+)/.exec(raw) ?? [];
  return digits ? Number(digits) : undefined;
}

/** Whether a link reads as a citation, which keeps its brackets: "2020[1]" must not become "20201". */
export function isCitation({ text, raw, autolink }: Tokens.Link): boolean {
  return !autolink && (/^\^?\d+$/.test(text) || raw === `[${text}]`);
}

export function toPlainText(tokens: Token[]): string {
  return (tokens as MarkedToken[]).map(plainToken).join("");
}

function plainToken(token: MarkedToken): string {
  if (isMaths(token)) return token.raw;
  switch (token.type) {
    case "br":
    case "space":
    case "hr":
      return "\n";
    case "list":
      return token.items
        .map((item) => `${token.ordered ? `${numberOf(item)}.` : "•"} ${toPlainText(item.tokens)}\n`)
        .join("");
    case "table":
      return [token.header, ...token.rows]
        .map((row) => `${row.map(({ tokens }) => toPlainText(tokens)).join(" · ")}\n`)
        .join("");
    case "code":
      return `${token.text}\n`;
    case "codespan":
    case "escape":
      return token.text;
    case "link":
      return isCitation(token) ? `[${token.text}]` : toPlainText(token.tokens);
    case "heading":
    case "paragraph":
      return `${toPlainText(token.tokens)}\n`;
    default:
      return "tokens" in token && token.tokens
        ? toPlainText(token.tokens)
        : decodeEntities("text" in token ? token.text : token.raw);
  }
}

/** The tokens hold no HTML and no link that could run, and an image becomes a link, so pasting this fetches nothing. */
class EmailRenderer extends Renderer {
  override codespan(token: Tokens.Codespan): string {
    return isMaths(token) ? this.text({ type: "text", raw: token.raw, text: token.raw }) : super.codespan(token);
  }

  override link(token: Tokens.Link): string {
    return isCitation(token) ? `[${super.link(token)}]` : super.link(token);
  }

  override image(token: Tokens.Image): string {
    return super.link({ ...token, type: "link" });
  }

  override listitem(item: Tokens.ListItem): string {
    const number = numberOf(item);
    return number === undefined ? super.listitem(item) : super.listitem(item).replace("<li", `<li value="${number}"`);
  }

  override table(token: Tokens.Table): string {
    return super.table(token).replace("<table", '<table border="1" cellpadding="6" style="border-collapse: collapse"');
  }
}

export function toHtml(markdown: string): string {
  return Parser.parse(lex(markdown), { renderer: new EmailRenderer() });
}

/** Tab-separated, as spreadsheets paste it. A cell that one would run as a formula gets an apostrophe before it. */
export function toCells({ header, rows }: Tokens.Table): string {
  const cell = ({ tokens }: Tokens.TableCell): string => {
    const text = toPlainText(tokens);
    const isFormula = /^\s*[=+\-@＝＋－＠]/.test(text) && !/^([+-][\d.,]+%?|-)$/.test(text);
    const safe = isFormula ? `'${text}` : text;
    return /[\t\n"]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
  };
  return [header, ...rows].map((row) => row.map(cell).join("\t")).join("\n");
}
