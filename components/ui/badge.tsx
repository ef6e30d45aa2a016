import type { ReactNode } from "react";

export function Badge({ children }: { children: ReactNode }): ReactNode {
  return (
    <span className="shrink-0 rounded-full border px-2 font-medium text-[11px] text-muted leading-5">{children}</span>
  );
}
