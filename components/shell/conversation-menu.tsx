import {
  Archive,
  ArchiveRestore,
  Ellipsis,
  FileJson,
  FileText,
  FolderInput,
  Pencil,
  Pin,
  PinOff,
  Share,
  Trash2,
} from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { changeConversation } from "@/lib/client";
import type { Command } from "./commands";
import { type Listed, useOpenBranch, useShell } from "./context";

/** All that can be done to a conversation as a whole: the same in its menus and in the palette. */
export function useConversationCommands(conversation: Listed): Command[] {
  const { id, title, pinned, archived } = conversation;
  const { open } = useShell();
  const branch = useOpenBranch(id);
  const change = (changes: Partial<Listed>) => (): void =>
    void changeConversation(id, changes).catch(({ message }: Error) => open({ name: "failure", message }));
  const download = (query: Record<string, string>) => (): void =>
    Object.assign(document.createElement("a"), {
      href: `/api/conversations/${id}/export?${new URLSearchParams(query)}`,
      download: "",
    }).click();
  return [
    { label: "Rename", icon: Pencil, run: () => open({ name: "rename", conversation }) },
    { label: pinned ? "Unpin" : "Pin", icon: pinned ? PinOff : Pin, run: change({ pinned: !pinned }) },
    { label: "Move to a project", icon: FolderInput, run: () => open({ name: "move", ids: [id] }) },
    { label: "Share", icon: Share, run: () => open({ name: "share", conversation }) },
    {
      label: "Export as Markdown",
      icon: FileText,
      run: download({ format: "markdown", ...(branch && { attemptId: branch.tip.attemptId }) }),
    },
    { label: "Export as JSON", icon: FileJson, run: download({ format: "json" }) },
    {
      label: archived ? "Unarchive" : "Archive",
      icon: archived ? ArchiveRestore : Archive,
      run: change({ archived: !archived }),
    },
    { label: "Delete", icon: Trash2, run: () => open({ name: "delete", ids: [id], title }) },
  ];
}

type Props = { conversation: Listed; id?: string; label: string; more?: Command[]; className?: string };

export function ConversationMenu({ conversation, more = [], ...button }: Props): ReactNode {
  const commands = [...useConversationCommands(conversation), ...more];
  return (
    <Menu trigger={<IconButton icon={Ellipsis} {...button} />}>
      {commands.map(({ label, icon, run }) => (
        <MenuItem key={label} icon={icon} onClick={run}>
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}
