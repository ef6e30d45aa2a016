import type { Tokens } from "marked";
import { closes, fenceOf, lastBlock, lex, openFence } from "./lex";
import { isMaths, mathsBlock } from "./maths-syntax";

export type LeadIn = (continuation: string) => string;

/** Follows the language on a reopened fence, so that half of a program does not pass for all of it. */
export const continuedMark = "(continued)";

const listMarker = /^ *(?:[-*+]|\d{1,9}[.)]) +/;

/**
 * A continuation is drawn as a block of its own, but may begin inside a code fence, a table or a list item. This gives
 * the markdown to put before it, for display only, that reopens whatever `before` was cut in.
 */
export function leadInAfter(before: string): LeadIn {
  const tokens = lex(before);
  const last = lastBlock(tokens);
  const code = openFence(tokens);
  const cutLine = before.slice(before.lastIndexOf("\n") + 1);
  const marker = last?.type === "list" ? (listMarker.exec(last.items.at(-1)?.raw ?? "")?.[0] ?? "") : "";

  // Half a formula cannot be typeset, so all of it is shown again, unless the model starts it afresh.
  if (code && isMaths(code)) {
    const begun = before.slice(before.lastIndexOf(code.raw.trimStart().slice(0, 2)));
    return (text) => (/\n *\n/.test(begun) || mathsBlock(text.trimStart())?.maths === "closed" ? "" : begun);
  }
  if (code) return (text) => reopenFence(code, marker, cutLine, text);
  if (/^ *(`{1,2}|~{1,2})$/.test(cutLine)) return (text) => (fenceOf(text) || !fenceOf(cutLine + text) ? "" : cutLine);
  if (/\n\s*\n$/.test(before)) return () => "";
  if (last?.type === "table") return (text) => reopenTable(last, cutLine, text);
  // A table that was cut in its heading is not a table yet.
  if (last?.type === "paragraph" && last.raw.startsWith("|")) {
    const heading = before.slice(before.lastIndexOf(last.raw));
    return (text) => (startsTable(text) ? "" : heading);
  }
  return (text) => (cutLine === "" || /^\s*\n/.test(text) || listMarker.test(text) ? "" : marker);
}

function reopenFence(code: Tokens.Code, marker: string, cutLine: string, text: string): string {
  const fence = fenceOf(code.raw);
  if (opensOwnFence(text, fence)) return "";
  if (!code.raw.includes("\n") && cutLine !== "") return marker + code.raw.trimStart();
  const opener = `${marker}${fence}${code.lang || "text"} ${continuedMark}`;
  const inClosingFence = /^\s*[`~]*$/.test(cutLine);
  return `${opener}\n${inClosingFence ? cutLine : " ".repeat(marker.length)}`;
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

function reopenTable(table: Tokens.Table, cutLine: string, text: string): string {
  const firstLine = /^\n?(.*)/.exec(text)?.[1] ?? "";
  if (!firstLine.includes("|") || startsTable(text)) return "";
  const [header, rule] = table.raw.split("\n");
  if (text.startsWith("\n")) return `${header}\n${rule}`;
  if (table.rows.length === 0 && cutLine !== "") return `${header}\n${cutLine}`;
  const wholeRow = firstLine.split("|").length >= (header ?? "").split("|").length;
  // Empty cells keep the rest of a cut row in its own columns.
  return `${header}\n${rule}\n${wholeRow ? "" : cutLine.replace(/[^|]/g, " ")}`;
}

function startsTable(text: string): boolean {
  return lex(/^\s*.*\n?.*/.exec(text)?.[0].trim() ?? "")[0]?.type === "table";
}
