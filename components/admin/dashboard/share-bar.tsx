import type { ReactNode } from "react";
import { share } from "./format";

export function ShareBar({ part, whole, colour }: { part: number; whole: number; colour: string }): ReactNode {
  return (
    <span className="inline-flex items-center gap-3">
      {share(part, whole)}
      <span className="h-1.5 w-16 overflow-hidden rounded-full bg-wash lg:w-24">
        <span className={`block h-full ${colour}`} style={{ width: `${whole && (100 * part) / whole}%` }} />
      </span>
    </span>
  );
}
