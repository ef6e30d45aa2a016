import { Lexer, type MarkedToken, type Token, type Tokens, walkTokens } from "marked";
import { isMaths } from "./maths-syntax";
import { AnswerTokenizer } from "./tokenizer";

/** Deeper nesting is shown as plain text. Without a limit, a line of `>` signs would overflow the stack. */
const maxDepth = 24;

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

/** For a text that is still growing or was cut: bold that has begun is bold, and half an address is no link. */
export function lexUnfinished(source: string): MarkedToken[] {
  const whole = lex(source);
  if (openFence(whole)) return whole;
  const closed = withBoldClosed(source);
  const tokens = closed ? lex(closed) : whole;
  const lastWord = source.slice(Math.max(source.lastIndexOf(" "), source.lastIndexOf("\n")) + 1);
  if (!/[.:]/.test(lastWord)) return tokens;
  walkTokens(tokens.slice(-1), (token) => {
    const isCut = token.type === "link" && token.autolink && lastWord.replace(/[.,:?!]+$/, "").endsWith(token.raw);
    if (isCut) Object.assign(token, { type: "text", tokens: undefined });
  });
  return tokens;
}

function withBoldClosed(source: string): string | undefined {
  const start = source.lastIndexOf("**");
  if (start < 0 || !/^$|[\s(]/.test(source.charAt(start - 1))) return undefined;
  const [, words] = /^([\p{L}\p{N}][^*`\n]*)\*?$/u.exec(source.slice(start + 2)) ?? [];
  return words && `${source.slice(0, start)}**${words.trimEnd()}**`;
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
