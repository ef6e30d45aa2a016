import type { MarkedToken } from "marked";
import { lex, lexUnfinished, openFence } from "./lex";

/**
 * Lexes a text that keeps growing, at a cost that does not grow with it. What further text cannot change is settled
 * and never read again, and its tokens keep their identity so that React skips them. That covers every block but the
 * last, and within a last list, table or code fence every item, row or line but the last.
 */
export class GrowingMarkdown {
  #text = "";
  #settled: MarkedToken[] = [];
  /** The settled start of the block that `#tail` goes on with. */
  #begun?: MarkedToken;
  #tail = "";

  read(text: string): MarkedToken[] {
    if (text.slice(0, this.#text.length) !== this.#text) {
      [this.#text, this.#settled, this.#begun, this.#tail] = ["", [], undefined, ""];
    }
    const added = text.slice(this.#text.length).replaceAll("\r", "");
    this.#text = text;
    this.#tail += added;
    if (added.includes("\n")) this.#settle();
    return this.#settled.concat(this.#joined(lexUnfinished(this.#tail)));
  }

  /** Only whole lines count: half a line can still become anything. */
  #settle(): void {
    const lines = this.#tail.slice(0, this.#tail.lastIndexOf("\n") + 1);
    const tokens = lex(lines);
    const index = tokens.findLastIndex(({ type }) => type !== "space");
    const last = tokens[index];
    const source = rawOf(tokens.slice(index));
    // The lexer rewrites the source of a few odd blocks. Those wait until another block follows.
    if (!last || !lines.endsWith(source)) return;
    if (index > 0) {
      this.#settled = this.#settled.concat(this.#joined(tokens.slice(0, index)));
      this.#begun = undefined;
    }
    const { begun, keep, drop } = divide(last);
    if (begun) this.#begun = this.#joined([begun])[0];
    const rest = this.#tail.slice(lines.length - source.length);
    this.#tail = rest.slice(0, keep) + rest.slice(keep + drop);
  }

  #joined(tokens: MarkedToken[]): MarkedToken[] {
    const [begun, next] = [this.#begun, tokens[0]];
    if (begun?.type === "list" && next?.type === "list") {
      return tokens.with(0, { ...begun, items: begun.items.concat(next.items) });
    }
    if (begun?.type === "table" && next?.type === "table") {
      return tokens.with(0, { ...begun, rows: begun.rows.concat(next.rows) });
    }
    if (begun?.type === "code" && next?.type === "code") {
      return tokens.with(0, { ...next, text: begun.text + next.text });
    }
    return begun ? [begun, ...tokens] : tokens;
  }
}

/** Splits off a block's settled start. Of its source, `keep` characters reopen the block and the next `drop` go. */
function divide(token: MarkedToken): { begun?: MarkedToken; keep: number; drop: number } {
  if (token.type === "list" && token.items.length > 1) {
    const items = token.items.slice(0, -1);
    const source = rawOf(items);
    if (token.raw.startsWith(source)) return { begun: { ...token, items }, keep: 0, drop: source.length };
  }
  const lines = token.raw.trimEnd().split(/(?<=\n)/);
  if (token.type === "table" && token.rows.length > 1) {
    const [keep, drop] = [lines.slice(0, 2).join("").length, lines.slice(2, -1).join("").length];
    return { begun: { ...token, rows: token.rows.slice(0, -1) }, keep, drop };
  }
  if (token.type === "code" && /^[`~]/.test(token.raw) && openFence([token])) {
    const text = lines.slice(1, -1).join("");
    if (text) return { begun: { ...token, text }, keep: token.raw.indexOf("\n") + 1, drop: text.length };
  }
  return { keep: 0, drop: 0 };
}

function rawOf(tokens: { raw: string }[]): string {
  return tokens.map(({ raw }) => raw).join("");
}
