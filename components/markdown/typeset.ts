import "katex/dist/katex.min.css";
import "katex/contrib/mhchem";
import { render } from "katex";

/** Builds DOM nodes, never HTML. Without `trust`, the commands that link, fetch or set attributes are refused. */
export function typeset(source: string, element: HTMLElement, displayMode: boolean): void {
  // To TeX a bare percent sign begins a comment, which would hide the rest of the line.
  const tex = source.replace(/(?<!\\)%/g, "\\%").replace(/\\label\{[^}]*\}/g, "");
  try {
    render(tex, element, { displayMode, trust: false, strict: "ignore", maxSize: 20, maxExpand: 200 });
  } catch {
    // What is not valid TeX is still what the model wrote.
    element.textContent = source;
  }
}

// A typeset formula is there twice, for the eye and for screen readers, and its glyphs are not in reading order. So for
// the moment of a copy each selected one is its source, and the browser copies that with the text around it.
document.addEventListener("copy", () => {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return;
  const range = selection.getRangeAt(0);
  for (const formula of document.querySelectorAll<HTMLElement>("[data-maths]:has(.katex)")) {
    if (!range.intersectsNode(formula)) continue;
    if (formula.contains(range.startContainer)) range.setStartBefore(formula);
    if (formula.contains(range.endContainer)) range.setEndAfter(formula);
    const drawn = [...formula.childNodes];
    const sign = formula.dataset.maths === "display" ? "$$" : "$";
    formula.replaceChildren(sign + formula.querySelector("annotation")?.textContent.trim() + sign);
    requestAnimationFrame(() => formula.replaceChildren(...drawn));
  }
});
