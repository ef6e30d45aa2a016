import type { Tokens } from "marked";
import { closes, fenceOf, lastBlock, lex, openFence } from "./lex";
import { isMaths, mathsBlock } from "./maths-syntax";

// A continuation is read together with the text before it. Most go on at the very character, and need nothing between
// the two. The rest begin again at the line, block or fence that was cut. Stored text is never changed by any of this.

/** Gives the text before and the continuation, each as it must be for the two to read as one. */
export type Seam = (continuation: string) => [before: string, continuation: string];

/** The texts of a chain of attempts, as one. */
export function joinParts(parts: string[]): string {
  return parts.reduce((before, part) => seamAfter(before)(part).join(""), "");
}

export function seamAfter(before: string): Seam {
  if (before === "") return (text) => ["", text];
  const tokens = lex(before);
  const last = lastBlock(tokens);
  const code = openFence(tokens);
  const cutLine = before.slice(before.lastIndexOf("\n") + 1);
  if (code && !isMaths(code)) return (text) => inFence(before, code, cutLine, text);

  function gapBefore(text: string): string {
    const firstLine = /^.*/.exec(text)?.[0] ?? "";
    if (code) return mathsBlock(text.trimStart())?.maths === "closed" ? "\n\n" : "";
    if (startsTable(text)) return "\n\n";
    if (cutLine === "" || /^[\s`~#]*$/.test(cutLine)) return "";
    if (last?.type === "table") return firstLine.split("|").length > last.header.length + 1 ? "\n" : "";
    const nextItem = last?.type === "list" && !before.endsWith(" ") && isNextItem(last, firstLine);
    return nextItem || /^(#{2,6} |```\w+$)/.test(firstLine) ? "\n" : "";
  }
  return (text) => [before + gapBefore(text), text];
}

function inFence(before: string, code: Tokens.Code, cutLine: string, text: string): ReturnType<Seam> {
  const fence = fenceOf(code.raw);
  if (!opensOwnFence(text, fence)) return [before, text];
  const [opening] = /^\s*[`~]{3}.*\n/.exec(text) ?? [];
  const rest = text.slice(opening?.length);
  const [firstLine, ...otherLines] = code.text.split("\n");
  const startsAfresh = !opening || !firstLine || (otherLines.length > 0 && rest.startsWith(`${firstLine}\n`));
  if (startsAfresh) {
    const indent = /^ */.exec(cutLine)?.[0].slice(0, 3);
    return [`${before}${cutLine ? "\n" : ""}${indent}${fence}\n\n`, text];
  }
  const repeatsLine = cutLine !== "" && rest.trimStart().startsWith(cutLine.trim());
  return [repeatsLine ? before.slice(0, -cutLine.length) : before, rest];
}

/** Models go on either with bare code, or by opening a new fence. The first fence that they write tells which. */
function opensOwnFence(text: string, fence: string): boolean {
  const [first, second] = text.matchAll(new RegExp(`^ *${fence}.*$`, "gm"));
  if (!first) return false;
  if (!closes(first[0].trim(), fence)) return true;
  // A bare fence at the very start may close the old block or open a new one. If it opens, code and a bare fence follow.
  const hugsNextLine = /^\s*[`~]+ *\n *\S/.test(text);
  return hugsNextLine && second !== undefined && closes(second[0].trim(), fence);
}

/** Only the number that is due, since "1945. Then" may as well go on with a sentence. */
function isNextItem({ ordered, start, items }: Tokens.List, line: string): boolean {
  return ordered ? line.startsWith(`${Number(start) + items.length}. `) : /^[-*] /.test(line);
}

function startsTable(text: string): boolean {
  return text.startsWith("|") && lex(/^.*\n?.*/.exec(text)?.[0] ?? "")[0]?.type === "table";
}
