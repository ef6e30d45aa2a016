"use client";

import { type ReactNode, useState } from "react";
import { SWRConfig, type SWRConfiguration } from "swr";
import { request } from "@/lib/client/request";
import { ShellContext, type ShellUser, type SidebarState } from "./context";
import { useConversationPages } from "./conversation-list";
import { Sidebar } from "./sidebar";

const fetching: SWRConfiguration = {
  fetcher: request,
  onError: (error) => error.status === 401 && location.assign("/sign-in"),
};

/** The frame of every signed-in page. */
export function Shell({ user, lab, children }: { user: ShellUser; lab: boolean; children: ReactNode }): ReactNode {
  const [sidebar, setSidebar] = useState<SidebarState>(null);
  const pages = useConversationPages(fetching);
  return (
    <SWRConfig value={fetching}>
      <ShellContext value={{ user, sidebar, setSidebar, refreshConversations: () => void pages.mutate() }}>
        <div className="flex h-dvh overflow-hidden">
          <a
            href="#main"
            className="fixed top-2 left-2 z-50 rounded-lg border bg-raised px-3 py-2 text-sm not-focus:-translate-y-20"
          >
            Skip to the conversation
          </a>
          <Sidebar pages={pages} lab={lab} />
          <main
            id="main"
            className={`flex min-w-0 flex-1 flex-col ${sidebar === "open" ? "max-md:[interactivity:inert]" : ""}`}
          >
            {children}
          </main>
        </div>
      </ShellContext>
    </SWRConfig>
  );
}
