import { mathsSpan } from "./maths-syntax";

/** A row's cells, and at least `columns` of them. `<br>` is the only way to break a line within one. */
export function cellsOf(line: string, columns: number): string[] {
  const plain = split(line, line);
  const guarded = plain.length > columns ? split(line, hideInnerBars(line)) : plain;
  const cells = guarded.map((cell) =>
    cell.replaceAll("\\|", "|").replace(/(`[^`]*`)|<br *\/?>/gi, (_tag, code) => code ?? "\n"),
  );
  return [...cells, ...Array(Math.max(0, columns - cells.length)).fill("")];
}

/** So that a heading with `P(A|B)` in it has as many columns as the rule under it. The length stays the same. */
export function withInnerBarsHidden(source: string): string {
  const [, heading, rule] = /^(.*\|.*)\n([ |:-]+)(?:\n|$)/.exec(source) ?? [];
  if (!heading || !rule || split(heading, heading).length <= split(rule, rule).length) return source;
  return hideInnerBars(heading) + source.slice(heading.length);
}

function hideInnerBars(line: string): string {
  let hidden = line;
  let end = 0;
  for (const { index } of line.matchAll(/`|(?<![\w$])\$|\\[([]/g)) {
    if (index < end) continue;
    const rest = line.slice(index);
    const span = /^(`+).+?\1/.exec(rest)?.[0] ?? mathsSpan(rest)?.raw ?? "";
    end = index + span.length;
    hidden = hidden.slice(0, index) + span.replaceAll("|", "¦") + hidden.slice(end);
  }
  return hidden;
}

/** Cuts `line` where `guide` has a bar that is not escaped. */
function split(line: string, guide: string): string[] {
  const bars = [...guide.matchAll(/\\.|\|/g)].filter(([found]) => found === "|").map(({ index }) => index);
  const cells = [-1, ...bars].map((bar, column) => line.slice(bar + 1, bars[column]).trim());
  return cells.slice(cells[0] === "" ? 1 : 0, cells.at(-1) === "" ? -1 : undefined);
}
