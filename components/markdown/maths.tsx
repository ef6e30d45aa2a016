import { memo, type ReactNode, useLayoutEffect, useRef } from "react";
import { useLazy } from "@/components/ui/use-lazy";

const loadTypesetter = (): Promise<typeof import("./typeset")> => import("./typeset");

/** Typesetting holds the page for as long as it takes, so a longer formula stays source. */
const maxLength = 10_000;

/** It is typeset once, however often the paragraph around it grows. */
export const Maths = memo(function Maths({ source, display }: { source: string; display: boolean }): ReactNode {
  const typesetter = useLazy(loadTypesetter);
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!element.current) return;
    if (typesetter && source.length <= maxLength) typesetter.typeset(source, element.current, display);
    else element.current.textContent = source;
  }, [typesetter, source, display]);
  // A wide formula scrolls sideways, which the keyboard can do only where it has focus.
  return (
    <span ref={element} dir="ltr" data-maths={display ? "display" : "inline"} tabIndex={display ? 0 : undefined} />
  );
});
