import { Pencil, Square, TextCursor } from "lucide-react";
import { useCommands } from "@/components/shell/commands";

const lastOf = (selector: string): HTMLElement | undefined =>
  [...document.querySelectorAll<HTMLElement>(selector)].at(-1);

/** Each works a control that is on the page, so it has that control's checks and shows that control's errors. */
export function useChatCommands({ live, empty }: { live: boolean; empty: boolean }): void {
  const group = "This conversation";
  const write = {
    label: "Write a message",
    icon: TextCursor,
    shortcut: { key: "i" },
    run: () => lastOf("[aria-label=Message]")?.focus(),
  };
  const stop = {
    label: "Stop the answer",
    icon: Square,
    shortcut: { key: "." },
    run: () => lastOf("[aria-label=Stop]")?.click(),
  };
  const edit = {
    label: "Edit your last message",
    icon: Pencil,
    shortcut: { key: "e" },
    run: () => lastOf("[data-turn] [aria-label=Edit]")?.click(),
  };
  useCommands((empty ? [write] : [write, live ? stop : edit]).map((command) => ({ ...command, group })));
}
