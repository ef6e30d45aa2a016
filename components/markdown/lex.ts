import { Lexer, type MarkedToken, type Token, Tokenizer, type Tokens } from "marked";
import { isMaths, mathsBlock, mathsSpan, nextMathsSpan, upToMathsBlock } from "./maths-syntax";

/** Deeper nesting is shown as plain text. Without a limit, a line of `>` signs would overflow the stack. */
const maxDepth = 24;

/** Recognises maths, and no HTML, so that tags stay the text that they are. */
class AnswerTokenizer extends Tokenizer {
  override html(): undefined {}
  override tag(): undefined {}

  override fences(source: string): Tokens.Code | undefined {
    return super.fences(source) ?? mathsBlock(source);
  }

  override lheading(source: string): Tokens.Heading | undefined {
    return super.lheading(upToMathsBlock(source));
  }

  override paragraph(source: string): Tokens.Paragraph | undefined {
    return super.paragraph(upToMathsBlock(source));
  }

  /** The first rule that is tried within a line, and the one that would take the backslash of `\(`. */
  override escape(source: string): Tokens.Escape | undefined {
    return (mathsSpan(source) as Tokens.Escape | undefined) ?? super.escape(source);
  }

  override inlineText(source: string): Tokens.Text | undefined {
    // The lexer's own rule would read past every formula in the paragraph, once for each of them.
    const text = super.inlineText(source.slice(0, nextMathsSpan(source, source.slice(0, 200))));
    const end = text && nextMathsSpan(source, text.raw);
    return end ? super.inlineText(source.slice(0, end)) : text;
  }
}

class ShallowLexer extends Lexer {
  #depth = 0;

  override blockTokens<List extends Token[]>(source: string, tokens = [] as Token[] as List, clipped?: boolean): List {
    return this.#nested(source, tokens, () => super.blockTokens(source, tokens, clipped));
  }

  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    return this.#nested(source, tokens, () => super.inlineTokens(source, tokens));
  }

  #nested<List extends Token[]>(source: string, tokens: List, read: () => void): List {
    if (++this.#depth > maxDepth) tokens.push({ type: "text", raw: source, text: source });
    else read();
    this.#depth--;
    return tokens;
  }
}

export function lex(source: string): MarkedToken[] {
  return new ShallowLexer({ gfm: true, breaks: true, tokenizer: new AnswerTokenizer() }).lex(source) as MarkedToken[];
}

export function lastBlock(tokens: Token[]): MarkedToken | undefined {
  return tokens.findLast(({ type }) => type !== "space") as MarkedToken | undefined;
}

/** The code block that the text ends inside, at any depth. */
export function openFence(tokens: Token[]): Tokens.Code | undefined {
  const last = lastBlock(tokens);
  if (last?.type === "list") return openFence(last.items.at(-1)?.tokens ?? []);
  if (last?.type === "blockquote") return openFence(last.tokens);
  if (last?.type !== "code" || last.codeBlockStyle === "indented") return undefined;
  if (isMaths(last)) return last.maths === "open" ? last : undefined;
  const lines = last.raw.trim().split("\n");
  return lines.length > 1 && closes(lines.at(-1) ?? "", fenceOf(last.raw)) ? undefined : last;
}

/** The run of backticks or tildes that a line starts with, if it is long enough to be a fence. */
export function fenceOf(line: string): string {
  return /^\s*(`{3,}|~{3,})/.exec(line)?.[1] ?? "";
}

export function closes(line: string, fence: string): boolean {
  return /^ {0,3}[`~]+\s*$/.test(line) && line.trim().startsWith(fence);
}
