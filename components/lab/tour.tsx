import { ChevronLeft, ChevronRight, X } from "lucide-react";
import { type ReactNode, useEffectEvent, useLayoutEffect } from "react";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { goTo } from "./place";

const stops = ["connection-cut", "recovery", "missing-delta", "browser-offline", "invoice-answering"];

export function goToStop(index: number): void {
  if (stops[index]) goTo({ scenario: stops[index], client: null, tour: "1", run: null });
}

const leave = (): void => goTo({ tour: null });

/** Forward first plays a stop and then leaves it, as a slide builds. A presenter's remote sends the page keys. */
export function TourBar({
  scenario,
  played,
  onPlay,
}: {
  scenario: string;
  played: boolean;
  onPlay: () => void;
}): ReactNode {
  const index = stops.indexOf(scenario);
  const back = (): void => goToStop(index - 1);
  const forward = (): void => (played ? goToStop(index + 1) : onPlay());

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const act = { ArrowRight: forward, PageDown: forward, ArrowLeft: back, PageUp: back, Escape: leave }[event.key];
    if (!act || event.defaultPrevented || event.repeat || event.altKey || event.metaKey) return;
    event.preventDefault();
    act();
  });
  // Before the paint, so that a key works from the moment that the tour is seen.
  useLayoutEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  return (
    <nav aria-label="Tour" className="flex items-center gap-1 text-muted text-sm tabular-nums">
      <Badge>Simulated model</Badge>
      <IconButton label="Back (left arrow)" icon={ChevronLeft} disabled={index <= 0} onClick={back} />
      {index + 1} of {stops.length}
      <IconButton
        label="Forward (right arrow)"
        icon={ChevronRight}
        disabled={played && index === stops.length - 1}
        onClick={forward}
      />
      <IconButton label="Leave the tour (Esc)" icon={X} onClick={leave} />
    </nav>
  );
}
