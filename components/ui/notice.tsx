import type { ReactNode } from "react";
import { Logo } from "@/components/brand";

/** A whole page with one thing to say or ask. */
export function Notice({ title, lead, children }: { title: string; lead: string; children?: ReactNode }): ReactNode {
  return (
    <main className="grid min-h-dvh place-items-center px-6 py-12">
      <div className="w-full max-w-88 text-center">
        <Logo className="mx-auto size-11" />
        <h1 className="mt-5 font-semibold text-2xl tracking-tight">{title}</h1>
        <p className="mt-2 text-pretty text-[15px] text-muted">{lead}</p>
        {children}
      </div>
    </main>
  );
}
