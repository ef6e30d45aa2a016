import { createContext, use } from "react";

export type ShellUser = { id: string; name: string; email: string; role: "admin" | "user" };

/** `null` is the default for the screen's width: open beside the page, and closed on a phone. */
export type SidebarState = "open" | "closed" | null;

type Shell = {
  user: ShellUser;
  sidebar: SidebarState;
  setSidebar: (state: SidebarState) => void;
  refreshConversations: () => void;
};

export const ShellContext = createContext<Shell | null>(null);

export function useShell(): Shell {
  const shell = use(ShellContext);
  if (!shell) throw new Error("useShell needs a <Shell> above it.");
  return shell;
}
