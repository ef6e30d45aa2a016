import { createContext, use } from "react";
import type { Visit } from "@/lib/client";
import type { Place, Summary } from "@/lib/protocol/conversation";
import type { Project } from "@/lib/protocol/project";

export type Listed = Omit<Summary, "updatedAt" | "headAttemptId">;

/** `recover` is their choice, or null where the operator has turned recovery off. */
export type ShellUser = { id: string; name: string; email: string; role: "admin" | "user"; recover: boolean | null };

/** `null` is the default for the screen's width: open beside the page, and closed on a phone. */
export type SidebarState = "open" | "closed" | null;

/** What can lie over the page, one at a time. */
export type Overlay =
  | { name: "palette"; typed?: string }
  | { name: "rename" | "share"; conversation: Listed }
  | { name: "move"; ids: string[] }
  | { name: "delete"; ids: string[]; title?: string }
  | { name: "project"; project?: Project }
  | { name: "delete project"; project: Project }
  | { name: "failure"; message: string };

/** A search hit that was chosen, until its conversation has opened and taken it. */
export type Jump = { conversationId: string; visit: Visit };

/** The branch that the page shows, which is the one to share and export. */
export type OpenBranch = { conversationId: string; tip: Required<Place>; current: boolean };

export type Shell = {
  user: ShellUser;
  sidebar: SidebarState;
  setSidebar: (state: SidebarState) => void;
  /** What the tab's title begins with, if any conversation has something to tell. */
  titleMark: string | undefined;
  open: (overlay: Overlay | null) => void;
  /** The ids of the conversations that are ticked in the sidebar, or null while none are being selected. */
  selected: string[] | null;
  select: (ids: string[] | null) => void;
  jump: Jump | null;
  setJump: (jump: Jump | null) => void;
  openBranch: OpenBranch | null;
  setOpenBranch: (branch: OpenBranch | null) => void;
};

export const ShellContext = createContext<Shell | null>(null);

export function useShell(): Shell {
  const shell = use(ShellContext);
  if (!shell) throw new Error("useShell needs a <Shell> above it.");
  return shell;
}

/** Nothing, unless this conversation is the one on the page. */
export function useOpenBranch(conversationId: string): OpenBranch | null {
  const { openBranch } = useShell();
  return openBranch?.conversationId === conversationId ? openBranch : null;
}
