import { PanelLeft, SquarePen } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useEffect, useRef } from "react";
import { IconButton } from "@/components/ui/button";
import { useShell } from "./context";

export function PageHeader({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  const { sidebar, setSidebar } = useShell();
  const opener = useRef<HTMLButtonElement>(null);
  useEffect(() => void (sidebar === "closed" && opener.current?.focus()), [sidebar]);
  const withoutSidebar = sidebar === "closed" ? "" : "md:hidden";
  return (
    <header className="flex h-14 shrink-0 items-center px-2 md:px-3">
      <IconButton
        ref={opener}
        label="Open sidebar"
        icon={PanelLeft}
        onClick={() => setSidebar("open")}
        className={withoutSidebar}
      />
      <h1 className="min-w-0 flex-1 truncate px-2 font-medium text-sm">
        <bdi>{title}</bdi>
      </h1>
      {children}
      <Link
        href="/"
        prefetch={false}
        aria-label="New conversation"
        className={`grid size-8 pointer-coarse:size-11 place-items-center rounded-lg text-muted transition hover:bg-wash hover:text-ink ${withoutSidebar}`}
      >
        <SquarePen className="size-4" />
      </Link>
    </header>
  );
}
