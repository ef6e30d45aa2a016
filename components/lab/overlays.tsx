import { Play, Zap } from "lucide-react";
import type { ReactNode } from "react";

/** Lies over the empty panes, and says what is about to happen. */
export function Invitation({ tour, onPlay }: { tour: boolean; onPlay: () => void }): ReactNode {
  return (
    <button
      type="button"
      onClick={onPlay}
      className="group absolute top-1/2 left-1/2 flex w-104 -translate-1/2 flex-col items-center rounded-3xl border bg-raised px-8 py-6 shadow-xl max-md:hidden"
    >
      <Play className="mb-3 size-14 rounded-full bg-accent fill-current p-4 text-on-accent transition group-hover:scale-105" />
      <span className="font-semibold text-xl tracking-tight">One answer, two chat apps</span>
      <span className="mt-1 text-balance text-[15px] text-muted">
        Both get the very same bytes. {tour ? "Press → to see" : "See"} what each makes of them.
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
