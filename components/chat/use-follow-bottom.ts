import { type RefObject, useCallback, useLayoutEffect, useRef, useState } from "react";

type Following = { scroller: RefObject<HTMLDivElement | null>; away: boolean; toBottom: () => void };

/** Keeps the end of growing content in view until the reader scrolls up, by however little. */
export function useFollowBottom(): Following {
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const [away, setAway] = useState(false);

  const toBottom = useCallback(() => {
    following.current = true;
    setAway(false);
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, []);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element?.firstElementChild) return;
    let last = { top: 0, end: 0 };
    const check = (): void => {
      const [top, end] = [element.scrollTop, element.scrollHeight - element.clientHeight];
      // Content that shrinks pulls the position up with it, which is not the reader's doing.
      const scrolledUp = top < last.top - Math.max(0, last.end - end) - 1;
      if (end - top < 4) following.current = true;
      else if (scrolledUp) following.current = false;
      else if (top > last.top && last.end - top < 4) following.current = true;
      last = { top, end };
      setAway(!following.current);
    };
    const observer = new ResizeObserver(() => {
      // The scroll event of this very frame may not have come yet.
      check();
      if (!following.current) return;
      element.scrollTop = last.end;
      last.top = element.scrollTop;
    });
    observer.observe(element);
    observer.observe(element.firstElementChild);
    element.addEventListener("scroll", check, { passive: true });
    return () => {
      observer.disconnect();
      element.removeEventListener("scroll", check);
    };
  }, []);

  return { scroller, away, toBottom };
}
