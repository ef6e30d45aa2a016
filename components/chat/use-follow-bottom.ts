import { type RefObject, useCallback, useLayoutEffect, useRef, useState } from "react";

type Following = { scroller: RefObject<HTMLDivElement | null>; away: boolean; toBottom: () => void; letGo: () => void };

/** Keeps the end of growing content in view until the reader scrolls up, by however little. */
export function useFollowBottom(): Following {
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const seen = useRef({ top: 0, end: 0 });
  const [away, setAway] = useState(false);

  const toBottom = useCallback(() => {
    following.current = true;
    setAway(false);
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, []);

  /** Leaves the view where it has just been put. */
  const letGo = useCallback(() => {
    const { scrollTop = 0, scrollHeight = 0, clientHeight = 0 } = scroller.current ?? {};
    seen.current = { top: scrollTop, end: scrollHeight - clientHeight };
    following.current = seen.current.end - scrollTop < 4;
    setAway(!following.current);
  }, []);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element?.firstElementChild) return;
    const check = (): void => {
      const last = seen.current;
      const [top, end] = [element.scrollTop, element.scrollHeight - element.clientHeight];
      // Content that shrinks pulls the position up with it, which is not the reader's doing.
      const scrolledUp = top < last.top - Math.max(0, last.end - end) - 1;
      if (end - top < 4) following.current = true;
      else if (scrolledUp) following.current = false;
      else if (top > last.top && last.end - top < 4) following.current = true;
      seen.current = { top, end };
      setAway(!following.current);
    };
    const observer = new ResizeObserver(() => {
      // The scroll event of this very frame may not have come yet.
      check();
      if (!following.current) return;
      element.scrollTop = seen.current.end;
      seen.current.top = element.scrollTop;
    });
    observer.observe(element);
    observer.observe(element.firstElementChild);
    element.addEventListener("scroll", check, { passive: true });
    return () => {
      observer.disconnect();
      element.removeEventListener("scroll", check);
    };
  }, []);

  return { scroller, away, toBottom, letGo };
}
