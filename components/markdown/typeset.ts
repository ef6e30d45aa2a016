import "katex/dist/katex.min.css";
import { render } from "katex";

/** Builds DOM nodes, never HTML. Without `trust`, the commands that link, fetch or set attributes are refused. */
export function typeset(source: string, element: HTMLElement, displayMode: boolean): void {
  try {
    render(source, element, { displayMode, trust: false, strict: "ignore", maxSize: 20, maxExpand: 200 });
  } catch {
    // What is not valid TeX is still what the model wrote.
    element.textContent = source;
  }
}
