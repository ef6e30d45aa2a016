import { Play, Zap } from "lucide-react";
import type { ReactNode } from "react";

/** Lies over the empty panes, and says what is about to happen. */
export function Invitation({ tour, onPlay }: { tour: boolean; onPlay: () => void }): ReactNode {
  return (
    <button
      type="button"
      onClick={onPlay}
      className="group absolute bottom-28 left-1/2 flex -translate-x-1/2 items-center gap-4 whitespace-nowrap rounded-3xl border bg-raised py-3 pr-6 pl-3 text-left shadow-xl max-md:hidden"
    >
      <Play className="size-12 rounded-full bg-accent fill-current p-3.5 text-on-accent transition group-hover:scale-105" />
      <span>
        <span className="block font-semibold text-lg tracking-tight">One answer, two chat apps</span>
        <span className="text-[15px] text-muted">
          Both get the very same bytes. {tour ? "Press → to see" : "See"} what each makes of them.
        </span>
      </span>
    </button>
  );
}

/** What the lab is doing to both sides, where nobody can miss it. */
export function Narration({ children }: { children: string }): ReactNode {
  return (
    <p
      key={children}
      role="status"
      className="lab-entrance absolute inset-x-0 z-10 mx-auto flex w-fit items-center gap-2.5 rounded-3xl bg-ink px-5 py-2.5 font-medium text-canvas text-lg shadow-xl max-md:fixed max-md:mx-4 max-md:bottom-4 md:bottom-14"
    >
      <Zap className="size-5 shrink-0 fill-current" /> {children}
    </p>
  );
}
