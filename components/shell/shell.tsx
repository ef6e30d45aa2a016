"use client";

import dynamic from "next/dynamic";
import { type ReactNode, useState } from "react";
import { SWRConfig, type SWRConfiguration } from "swr";
import { request } from "@/lib/client/request";
import { type Jump, type OpenBranch, type Overlay, ShellContext, type ShellUser, type SidebarState } from "./context";
import { titleMarkOf } from "./marks";
import { Sidebar, type SidebarLink } from "./sidebar";
import { useConversations } from "./use-conversations";
import { useShellCommands } from "./use-shell-commands";

const Overlays = dynamic(() => import("./overlays").then((module) => module.Overlays), { ssr: false });

const fetching: SWRConfiguration = {
  fetcher: request,
  onError: (error) => error.status === 401 && location.assign("/sign-in"),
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
            className={`flex min-w-0 flex-1 flex-col ${sidebar === "open" ? "max-md:[interactivity:inert]" : ""}`}
          >
            {children}
          </main>
        </div>
        <Overlays overlay={overlay} onClose={() => open((current) => (current === overlay ? null : current))} />
      </ShellContext>
    </SWRConfig>
  );
}
