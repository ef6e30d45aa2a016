import type { Visit } from "@/lib/client";
import { termsOf, termsPattern } from "@/lib/protocol/search";

/** Brings a place into view. What was searched for stays marked until `signal` aborts, with no change to React's nodes. */
export function reveal(view: HTMLElement, { turnId, attemptId, query }: Visit, signal: AbortSignal): void {
  const turn = view.querySelector<HTMLElement>(`[data-turn="${turnId}"]`);
  if (!turn) return;
  if (!query) {
    // The pager that was pressed stays where it is, unless the turns above it have gone.
    const { top, bottom } = turn.getBoundingClientRect();
    if (bottom < 0 || top > innerHeight) turn.scrollIntoView();
    return;
  }
  if (!document.activeElement?.closest("search")) turn.focus({ preventScroll: true });
  turn.scrollIntoView();

  // Colours, formulas and the turns around come later and move the word. It is kept in view until the reader moves.
  let following = true;
  const mark = (): void => {
    const ranges = rangesOf(turn.querySelector(`[data-attempt="${attemptId}"]`) ?? turn, termsPattern(termsOf(query)));
    CSS.highlights.set("found", new Highlight(...ranges));
    if (following && ranges[0]) scrollToRange(ranges[0], view);
  };
  const observers = [new MutationObserver(mark), new ResizeObserver(mark)] as const;
  observers[0].observe(turn, { childList: true, subtree: true });
  observers[1].observe(view.firstElementChild ?? turn);
  const letGo = (): void => {
    following = false;
  };
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, letGo, { signal, passive: true });
  signal.addEventListener("abort", () => {
    for (const observer of observers) observer.disconnect();
    CSS.highlights.delete("found");
  });
  mark();
}

/** Through every box that scrolls, since the word may be far to the right in code or in a table. */
function scrollToRange(range: Range, view: HTMLElement): void {
  for (let box = range.startContainer.parentElement; box && box !== view; box = box.parentElement) {
    const [word, frame] = [range.getBoundingClientRect(), box.getBoundingClientRect()];
    if (word.left < frame.left || word.right > frame.right) box.scrollBy(word.left - frame.left - frame.width / 3, 0);
  }
  const below = range.getBoundingClientRect().top - view.getBoundingClientRect().top;
  if (below < 0 || below > view.clientHeight * 0.7) view.scrollBy(0, below - view.clientHeight / 3);
}

/** A phrase may run through bold or coloured parts, so the text is matched as one, and its nodes found afterwards. */
function rangesOf(root: Element, pattern: RegExp): Range[] {
  const pieces: { node: Node; start: number }[] = [];
  let text = "";
  const nodes = document.createTreeWalker(root, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  for (let node = nodes.nextNode(); node; node = nodes.nextNode()) {
    if (node instanceof Element) {
      if (!node.matches("a, code, del, em, span, strong")) text += "\n";
    } else if (!node.parentElement?.closest(".sr-only, .katex-mathml, button")) {
      pieces.push({ node, start: text.length });
      text += node.textContent;
    }
  }
  return [...text.matchAll(pattern)].slice(0, 1000).flatMap(({ index, 0: { length } }) => {
    const [first, last] = [index, index + length - 1].map((at) => pieces.findLast(({ start }) => start <= at));
    if (!first || !last) return [];
    const range = new Range();
    range.setStart(first.node, index - first.start);
    range.setEnd(last.node, index + length - last.start);
    return [range];
  });
}
