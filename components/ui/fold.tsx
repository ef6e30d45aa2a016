import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

/** What is folded away is not drawn, so long reasoning costs nothing until it is opened. */
export function Fold({ label, children }: { label: ReactNode; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex items-center gap-1 rounded text-muted text-sm leading-7 pointer-coarse:min-h-11 hover:text-ink"
      >
        {label} <ChevronRight className={`size-3.5 transition ${open ? "rotate-90" : ""}`} />
      </button>
      {open && <div className="mt-1 border-l-2 pl-4 text-muted text-sm">{children}</div>}
    </div>
  );
}
