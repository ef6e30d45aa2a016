import { ChevronsUpDown, LogOut, Settings, ShieldCheck } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { Menu, MenuChoices, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { ErrorNote } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";
import { request } from "@/lib/client";
import { useShell } from "./context";

const themes = ["System", "Light", "Dark"].map((label) => ({ label, value: label.toLowerCase() }));

export function AccountMenu(): ReactNode {
  const { user, setSidebar } = useShell();
  const router = useRouter();
  const open = (path: string) => (): void => {
    setSidebar(null);
    router.push(path);
  };
  const task = useTask();
  const [theme, setTheme] = useState<string>();
  useEffect(() => setTheme(document.documentElement.dataset.theme ?? "system"), []);

  const chooseTheme = (next: string): void => {
    setTheme(next);
    document.documentElement.dataset.theme = next;
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
    document.cookie = `theme=${next}; path=/; max-age=31536000; samesite=lax`;
  };

  const trigger = (
    <button
      type="button"
      className="flex w-full items-center gap-2.5 rounded-lg p-2 text-left transition hover:bg-wash"
    >
      <span
        aria-hidden="true"
        className="grid size-8 shrink-0 place-items-center rounded-full bg-line font-medium text-sm uppercase"
      >
        {[...user.name][0]}
      </span>
      <span className="min-w-0 flex-1">
        <span className="block truncate font-medium text-sm">{user.name}</span>
        <span className="block truncate text-muted text-xs">{user.email}</span>
      </span>
      <ChevronsUpDown className="size-4 text-muted" />
    </button>
  );
  return (
    <div className="border-t p-2">
      {task.error && <ErrorNote className="p-2">{task.error}</ErrorNote>}
      <Menu trigger={trigger}>
        <MenuChoices label="Theme" value={theme} choices={themes} onChange={chooseTheme} />
        <MenuSeparator />
        <MenuItem icon={Settings} onClick={open("/settings")}>
          Settings
        </MenuItem>
        {user.role === "admin" && (
          <MenuItem icon={ShieldCheck} onClick={open("/admin")}>
            Administration
          </MenuItem>
        )}
        <MenuItem icon={LogOut} onClick={() => task.run(signOut)}>
          Sign out
        </MenuItem>
      </Menu>
    </div>
  );
}

async function signOut(): Promise<void> {
  await request("/api/auth/sign-out", { body: {} });
  // Unsent drafts must not stay behind on a shared computer.
  localStorage.clear();
  location.assign("/sign-in");
}
