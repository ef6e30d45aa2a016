"use client";

import { type ReactNode, useEffect, useState } from "react";
import { SWRConfig, type SWRConfiguration } from "swr";
import { leaveIfSignedOut } from "@/components/ui/signed-out";
import { useInUse, useLazy } from "@/components/ui/use-lazy";
import { request } from "@/lib/client";
import { type Jump, type OpenBranch, type Overlay, ShellContext, type ShellUser, type SidebarState } from "./context";
import { titleMarkOf } from "./marks";
import { Sidebar, type SidebarLink } from "./sidebar";
import { useConversations } from "./use-conversations";
import { useKeptFocus } from "./use-kept-focus";
import { useShellCommands } from "./use-shell-commands";

const loadOverlays = (): Promise<typeof import("./overlays")> => import("./overlays");

const phoneWidth = "(width < 48rem)";

const fetching: SWRConfiguration = {
  fetcher: request,
  onError: leaveIfSignedOut,
};

type Props = { user: ShellUser; links?: SidebarLink[]; children: ReactNode };

/** The frame of every signed-in page. */
export function Shell({ user, links = [], children }: Props): ReactNode {
  const [sidebar, setSidebar] = useState<SidebarState>(null);
  const [overlay, open] = useState<Overlay | null>(null);
  const [jump, setJump] = useState<Jump | null>(null);
  const [openBranch, setOpenBranch] = useState<OpenBranch | null>(null);
  const [selected, select] = useState<string[] | null>(null);
  const list = useConversations();
  // The drawer is a phone's, and must not leave the page inert when the phone is turned.
  useEffect(() => {
    const narrow = matchMedia(phoneWidth);
    narrow.onchange = (): void => setSidebar((state) => (state === "open" ? null : state));
    return () => {
      narrow.onchange = null;
    };
  }, []);
  const titleMark = titleMarkOf(list.conversations ?? []);
  const shell = {
    user,
    sidebar,
    setSidebar,
    open,
    jump,
    setJump,
    openBranch,
    setOpenBranch,
    selected,
    select,
    titleMark,
  };
  useShellCommands(shell);
  useKeptFocus();
  const { Overlays } = useLazy(useInUse() || overlay ? loadOverlays : undefined) ?? {};
  return (
    <SWRConfig value={fetching}>
      <ShellContext value={shell}>
        <div className="flex h-dvh overflow-hidden">
          <a
            href="#main"
            className="fixed top-2 left-2 z-50 rounded-lg border bg-raised px-3 py-2 text-sm not-focus:-translate-y-20"
          >
            Skip to the content
          </a>
          <Sidebar list={list} links={links} />
          <main
            id="main"
            tabIndex={-1}
            inert={sidebar === "open" && matchMedia(phoneWidth).matches}
            className="flex min-w-0 flex-1 flex-col outline-none"
          >
            {children}
          </main>
        </div>
        {Overlays && (
          <Overlays overlay={overlay} onClose={() => open((current) => (current === overlay ? null : current))} />
        )}
        {!Overlays && overlay?.name === "palette" && (
          <input
            // biome-ignore lint/a11y/noAutofocus: it takes the keys that are typed while the palette loads
            autoFocus
            aria-label="Search"
            onChange={({ target }) => open({ name: "palette", typed: target.value })}
            className="sr-only"
          />
        )}
      </ShellContext>
    </SWRConfig>
  );
}
