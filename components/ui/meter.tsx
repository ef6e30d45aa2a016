import type { ReactNode } from "react";

/** A small bar beside words that say the same. `share` is from 0 to 1. */
export function Meter({ share }: { share: number }): ReactNode {
  return (
    <span aria-hidden="true" className="block h-1.5 w-12 shrink-0 overflow-hidden rounded-full bg-line">
      <span
        className={`block h-full ${share < 0.8 ? "bg-accent" : "bg-caution"}`}
        style={{ width: `${Math.min(share, 1) * 100}%` }}
      />
    </span>
  );
}
