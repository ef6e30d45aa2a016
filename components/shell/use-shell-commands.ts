import { PanelLeft, Search, Settings, ShieldCheck, SquarePen } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { runShortcut, useCommands } from "./commands";
import type { Shell } from "./context";

/** The commands of every signed-in page, and the one listener for all shortcuts. */
export function useShellCommands({ user, sidebar, setSidebar, open }: Shell): void {
  const router = useRouter();
  const go = (path: string) => (): void => {
    if (sidebar === "open") setSidebar(null);
    router.push(path);
  };
  const toggleSidebar = (): void => {
    const shown = sidebar ? sidebar === "open" : matchMedia("(width >= 48rem)").matches;
    setSidebar(shown ? "closed" : "open");
  };
  useCommands([
    { label: "Search", icon: Search, shortcut: { key: "k" }, unlisted: true, run: () => open({ name: "palette" }) },
    { label: "New conversation", icon: SquarePen, shortcut: { key: "o", shift: true }, run: go("/") },
    { label: "Show or hide the sidebar", icon: PanelLeft, shortcut: { key: "b" }, run: toggleSidebar },
    { label: "Settings", icon: Settings, run: go("/settings") },
    ...(user.role === "admin" ? [{ label: "Administration", icon: ShieldCheck, run: go("/admin") }] : []),
  ]);
  useEffect(() => {
    document.addEventListener("keydown", runShortcut);
    return () => document.removeEventListener("keydown", runShortcut);
  }, []);
}
