import { useEffect } from "react";

/**
 * When the focused control leaves the page, as a pinned or archived row does, the focus would fall to the body. It goes
 * to the control that now has the same id, or else to the nearest region around it that is left.
 */
export function useKeptFocus(): void {
  useEffect(() => {
    let path: HTMLElement[] = [];
    const remember = (event: FocusEvent): void => {
      path = event.composedPath().filter((target) => target instanceof HTMLElement);
    };
    const observer = new MutationObserver(() => {
      const [control] = path;
      if (!control || control.isConnected || document.activeElement !== document.body) return;
      const region = path.find((element) => element.isConnected && element.getAttribute("tabindex") === "-1");
      (document.getElementById(control.id) ?? region)?.focus({ preventScroll: true });
    });
    observer.observe(document.body, { childList: true, subtree: true });
    document.addEventListener("focusin", remember);
    return () => {
      observer.disconnect();
      document.removeEventListener("focusin", remember);
    };
  }, []);
}
