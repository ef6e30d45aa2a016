import { Lexer, type MarkedToken, type Token, Tokenizer, type Tokens } from "marked";

/** Deeper nesting is shown as plain text. Without a limit, a line of `>` signs would overflow the stack. */
const maxDepth = 24;

/** Recognises no HTML, so that tags stay the text that they are. */
class TextOnlyTokenizer extends Tokenizer {
  override html(): undefined {}
  override tag(): undefined {}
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
  return new ShallowLexer({ gfm: true, breaks: true, tokenizer: new TextOnlyTokenizer() }).lex(source) as MarkedToken[];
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
