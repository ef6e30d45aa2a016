import type { LucideIcon } from "lucide-react";
import { useEffect, useRef } from "react";

/** What is pressed together with Ctrl, or with Command on a Mac. */
export type Shortcut = { key: string; shift?: boolean };
export type Command = {
  label: string;
  icon: LucideIcon;
  run: () => void;
  group?: string;
  shortcut?: Shortcut;
  /** Only its shortcut runs it. */
  unlisted?: boolean;
};

const sources = new Set<{ current: Command[] }>();

/** Offers commands in the palette, and by their shortcuts, for as long as the component is on the page. */
export function useCommands(commands: Command[]): void {
  const source = useRef(commands);
  useEffect(() => {
    source.current = commands;
  });
  useEffect(() => {
    sources.add(source);
    return () => void sources.delete(source);
  }, []);
}

export function currentCommands(): Command[] {
  return [...sources].flatMap(({ current }) => current);
}

// Ctrl with a letter edits text on a Mac.
const onMac = (): boolean => /Mac|iPhone|iPad/.test(navigator.userAgent);

export function shortcutLabel({ key, shift }: Shortcut): string {
  return onMac() ? `${shift ? "⇧" : ""}⌘${key.toUpperCase()}` : `Ctrl+${shift ? "Shift+" : ""}${key.toUpperCase()}`;
}

export function runShortcut(event: KeyboardEvent): void {
  if (!(onMac() ? event.metaKey : event.ctrlKey) || event.altKey || event.repeat || event.isComposing) return;
  // On a layout without Latin letters a key is known by its place.
  const latin = /^[ -~]$/.test(event.key);
  const key = (latin ? event.key : event.code.replace("Key", "").replace("Period", ".")).toLowerCase();
  const command = currentCommands().find(
    ({ shortcut }) => shortcut?.key === key && !!shortcut.shift === event.shiftKey,
  );
  if (!command) return;
  event.preventDefault();
  if (!document.querySelector("dialog[open]")) command.run();
}
