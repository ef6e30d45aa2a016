import type { Visit } from "@/lib/client/conversation-store";
import { wordsPattern } from "@/lib/client/words";

/** Brings a place into view. Words that were searched for are marked, without touching the nodes that React owns. */
export function reveal(view: HTMLElement, { turnId, attemptId, words }: Visit): void {
  const turn = view.querySelector<HTMLElement>(`[data-turn="${turnId}"]`);
  if (!turn) return;
  if (!words) {
    // The pager that was pressed stays where it is, unless the turns above it have gone.
    const { top, bottom } = turn.getBoundingClientRect();
    if (bottom < 0 || top > innerHeight) turn.scrollIntoView();
    return;
  }
  const ranges = rangesOf(turn.querySelector(`[data-attempt="${attemptId}"]`) ?? turn, wordsPattern(words));
  CSS.highlights.set("found", new Highlight(...ranges));
  turn.focus({ preventScroll: true });
  turn.scrollIntoView();
  const below = (ranges[0]?.getBoundingClientRect().top ?? 0) - view.getBoundingClientRect().top;
  if (below > view.clientHeight * 0.7) view.scrollBy(0, below - view.clientHeight / 3);
}

function rangesOf(root: Element, pattern: RegExp): Range[] {
  const ranges: Range[] = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node && ranges.length < 1000; node = texts.nextNode()) {
    if (node.parentElement?.closest(".sr-only, button")) continue;
    for (const match of node.textContent?.matchAll(pattern) ?? []) {
      const range = new Range();
      range.setStart(node, match.index);
      range.setEnd(node, match.index + match[0].length);
      ranges.push(range);
    }
  }
  return ranges;
}
