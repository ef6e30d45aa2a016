"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { PageHeader } from "./page-header";

type Props = { title: string; tabs: Record<string, string>; children: ReactNode };

/** The frame of the settings and admin pages. `tabs` maps each address to its label. */
export function TabbedPage({ title, tabs, children }: Props): ReactNode {
  const pathname = usePathname();
  return (
    <>
      <PageHeader title={title} />
      <nav aria-label={title} className="flex shrink-0 flex-wrap gap-x-1 border-b px-2 md:px-3">
        {Object.entries(tabs).map(([href, label]) => (
          <Link
            key={href}
            href={href}
            prefetch={false}
            aria-current={href === pathname ? "page" : undefined}
            className="-outline-offset-2 shrink-0 border-transparent border-b-2 px-2 py-2.5 pointer-coarse:py-3 font-medium text-muted text-sm transition hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
          >
            {label}
          </Link>
        ))}
      </nav>
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto flex max-w-5xl flex-col gap-10 px-4 py-8 md:px-8">{children}</div>
      </div>
    </>
  );
}
