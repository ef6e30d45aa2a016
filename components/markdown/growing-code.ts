import { common, createLowlight } from "lowlight";

const lowlight = createLowlight(common);

export type CodeNode = ReturnType<typeof lowlight.highlight>["children"][number];

const linesPerChunk = 4;
/** A comment or string that stays open for longer is cut anyway, and may lose its colour from there. */
const maxOpenLength = 4000;
/** A chunk cannot end inside a line, so a longer one, such as minified JSON, stays plain for as long as it is the last. */
const maxLineLength = 1000;

/**
 * Highlights code that keeps growing, a few lines at a time. A chunk ends only at a line break outside every string
 * and comment, where the highlighter can start afresh.
 */
export class GrowingCode {
  #source = "";
  #chunks: CodeNode[][] = [];

  constructor(readonly language: string) {}

  read(code: string): CodeNode[][] {
    if (code.slice(0, this.#source.length) !== this.#source) [this.#source, this.#chunks] = ["", []];
    const tail = code.slice(this.#source.length);
    let [chunk, lines, length] = [[] as CodeNode[], 0, 0];
    const settle = (): void => {
      this.#chunks.push(chunk);
      this.#source = code.slice(0, this.#source.length + length);
      [chunk, lines, length] = [[], 0, 0];
    };
    for (const node of this.#highlight(tail).flatMap(byLine)) {
      chunk.push(node);
      length += textOf(node).length;
      if (node.type === "text" && node.value.endsWith("\n") && ++lines >= linesPerChunk) settle();
    }
    if (length > maxOpenLength && code.endsWith("\n")) settle();
    return this.#chunks.concat([chunk]);
  }

  #highlight(code: string): CodeNode[] {
    if (!lowlight.registered(this.language)) return [{ type: "text", value: code }];
    const lastLine = code.slice(code.lastIndexOf("\n") + 1);
    if (lastLine.length <= maxLineLength) return lowlight.highlight(this.language, code).children;
    return [...this.#highlight(code.slice(0, -lastLine.length)), { type: "text", value: lastLine }];
  }
}

function byLine(node: CodeNode): CodeNode[] {
  return node.type === "text" ? node.value.split(/(?<=\n)/).map((value) => ({ type: "text", value })) : [node];
}

function textOf(node: CodeNode): string {
  if (node.type === "element") return node.children.map(textOf).join("");
  return node.type === "text" ? node.value : "";
}
