import type { Token, Tokens } from "marked";

/** Maths is carried in code tokens, because its source must be left alone in the same way. */
export type MathsSpan = Tokens.Codespan & { maths: "inline" | "display" };
export type MathsBlock = Tokens.Code & { maths: "open" | "closed" };

export function isMaths(token: Token): token is MathsSpan | MathsBlock {
  return "maths" in token;
}

const environments = String.raw`(?:equation|align|aligned|alignat|gather|cases|[pbv]?matrix)\*?`;

// The bounds keep a text full of signs that never close from costing the square of its length.
const spans = {
  // As in Pandoc, a dollar hugs its formula on both sides, which the second sign of "$3, cake $4.50" does not.
  dollar: /^\$(?![\s$),])((?:\\.|[^\\$`\n]){1,500})(?<![\s(])\$(?![\w${])/,
  dollars: /^\$\$(?![$),.])((?:\\.|[^\\$`]){1,2000})\$\$(?![$\d])/s,
  parentheses: /^\\\((.{1,2000}?)\\\)/s,
  brackets: /^\\\[(.{1,2000}?)\\\]/s,
  environment: new RegExp(String.raw`^(\\begin\{(${environments})\}.{1,2000}?\\end\{\2\})`, "s"),
};

/** The formula that `source` starts with. */
export function mathsSpan(source: string): MathsSpan | undefined {
  if (source[0] !== "$" && source[0] !== "\\") return undefined;
  for (const [kind, pattern] of Object.entries(spans)) {
    const [raw, text] = pattern.exec(source) ?? [];
    if (!raw || !text?.trim()) continue;
    const hasSigns = /[\\^_=+<>{]/.test(text);
    // "$5 or 10$" is two prices, and "\[1\]" is markdown's way to write "[1]".
    if (!hasSigns && (kind === "brackets" ? !text.startsWith(" ") : /^\d.*\s\p{L}{2}/u.test(text))) continue;
    return { type: "codespan", raw, text, maths: kind === "dollar" || kind === "parentheses" ? "inline" : "display" };
  }
  return undefined;
}

/** Where the first formula begins within `run`, which `source` starts with. A sign after a word is money. */
export function nextMathsSpan(source: string, run: string): number | undefined {
  for (const { index } of run.matchAll(/(?<![\w$])\$/g)) {
    if (index > 0 && mathsSpan(source.slice(index))) return index;
  }
  return undefined;
}

/** A line that opens a formula and does not close it. It decides alone, so a growing text never changes its mind. */
const opener = String.raw` {0,3}(\$\$|\\\[)(?!.*(?:\$\$|\\\]))(?= *$|.*\\)| {0,3}(\\begin\{${environments}\}) *$`;
const startsBlock = new RegExp(opener, "my");
const laterBlock = new RegExp(`\n(?: *\n|${opener})`, "m");

/** A formula of several lines, which may look like lists or headings. A blank line ends it too, as in TeX. */
export function mathsBlock(source: string): MathsBlock | undefined {
  startsBlock.lastIndex = 0;
  const [opening, sign, begin] = startsBlock.exec(source) ?? [];
  if (!opening) return undefined;
  const closer = begin?.replace("begin", "end") ?? (sign === "$$" ? "$$" : "\\]");
  const rest = source.slice(opening.length);
  const paragraph = rest.slice(0, /\n *\n|$/.exec(rest)?.index);
  const end = paragraph.indexOf(closer);
  const body = end < 0 ? paragraph : paragraph.slice(0, end);
  const raw = opening + body + (end < 0 ? "" : closer);
  return { type: "code", raw, lang: "math", text: begin ? raw : body, maths: end < 0 ? "open" : "closed" };
}

/** Ends `source` where such a formula would interrupt the paragraph that it starts with. */
export function upToMathsBlock(source: string): string {
  const found = laterBlock.exec(source);
  return found?.[1] || found?.[2] ? source.slice(0, found.index) : source;
}
