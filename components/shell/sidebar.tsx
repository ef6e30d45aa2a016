import { Icon, PanelLeft, Search, SquarePen } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { brand, Logo } from "@/components/brand";
import { IconButton } from "@/components/ui/button";
import { AccountMenu } from "./account-menu";
import { shortcutLabel } from "./commands";
import { useShell } from "./context";
import { ConversationList } from "./conversation-list";
import { SelectionBar } from "./selection-bar";
import type { Conversations } from "./use-conversations";

const link =
  "mx-2 flex h-9 pointer-coarse:h-11 shrink-0 items-center gap-2.5 rounded-lg px-2.5 font-medium text-sm transition hover:bg-wash";
const visibility = { open: "flex", closed: "hidden", default: "hidden md:flex" };

export type SidebarLink = { href: string; label: string; icon: string };

/** A column beside the page, and on a phone a drawer over it. */
export function Sidebar({ list, links }: { list: Conversations; links: SidebarLink[] }): ReactNode {
  const { sidebar, setSidebar, open, selected } = useShell();
  const closeButton = useRef<HTMLButtonElement>(null);
  // The server cannot know which keys this computer has.
  const [searchKeys, setSearchKeys] = useState("");
  useEffect(() => setSearchKeys(shortcutLabel({ key: "k" })), []);
  const dismiss = (): void => setSidebar(null);
  useEffect(() => void (sidebar === "open" && closeButton.current?.focus()), [sidebar]);
  return (
    <>
      {sidebar === "open" && (
        <div aria-hidden="true" onClick={dismiss} className="fixed inset-0 z-30 bg-scrim md:hidden" />
      )}
      <nav
        aria-label="Conversations"
        onKeyDown={({ key }) => key === "Escape" && dismiss()}
        className={`w-68 shrink-0 flex-col border-r bg-panel max-md:fixed max-md:inset-y-0 max-md:z-40 ${visibility[sidebar ?? "default"]}`}
      >
        <div className="flex h-14 shrink-0 items-center gap-2.5 pr-2 pl-4">
          <Logo className="size-6" />
          <span className="mr-auto font-semibold tracking-tight">{brand.name}</span>
          <IconButton ref={closeButton} label="Close sidebar" icon={PanelLeft} onClick={() => setSidebar("closed")} />
        </div>
        <Link href="/" prefetch={false} onClick={dismiss} className={link}>
          <SquarePen className="size-4" /> New conversation
        </Link>
        <button type="button" onClick={() => open({ name: "palette" })} className={link}>
          <Search className="size-4" /> Search
          <span aria-hidden="true" className="ml-auto pointer-coarse:hidden font-normal text-muted text-xs">
            {searchKeys}
          </span>
        </button>
        {links.map(({ href, label, icon }) => (
          <a key={href} href={href} className={link}>
            <Icon iconNode={[["path", { d: icon, key: href }]]} className="size-4" /> {label}
          </a>
        ))}
        <ConversationList list={list} />
        {selected ? <SelectionBar ids={selected} /> : <AccountMenu />}
      </nav>
    </>
  );
}
