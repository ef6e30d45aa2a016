import type { ReactNode } from "react";

type Props = { title: string; lead?: ReactNode; actions?: ReactNode; children?: ReactNode };

export function Section({ title, lead, actions, children }: Props): ReactNode {
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-4">
      <div className="flex flex-wrap items-end justify-between gap-3">
        <div className="max-w-2xl">
          <h2 className="font-semibold tracking-tight">{title}</h2>
          {lead && <p className="mt-1 text-pretty text-muted text-sm">{lead}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
