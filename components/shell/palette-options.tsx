import { Archive, Ellipsis, Link, MessageSquare } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import type { Option } from "@/components/ui/search-dialog";
import { termsOf, termsPattern } from "@/lib/protocol/search";
import { type Command, currentCommands, shortcutLabel } from "./commands";
import { useShell } from "./context";
import { useFound } from "./use-found";

export type Entry = Omit<Option, "content"> &
  Pick<Command, "icon"> & { label: ReactNode; detail?: ReactNode; aside?: string };

const lists = [
  { view: "archived", label: "Archived conversations", icon: Archive },
  { view: "shared", label: "Conversations you have shared", icon: Link },
];

/** What the palette offers for what is typed: the commands that match, then the conversations that do. */
export function useOptions(typed: string, clear: () => void): { options: Entry[]; status: string; loading: boolean } {
  const router = useRouter();
  const { setJump, setSidebar, sidebar } = useShell();
  const [chosen, setChosen] = useState<(typeof lists)[number]>();
  const words = termsOf(typed);
  const list = words.length === 0 ? chosen : undefined;
  const found = useFound(`${new URLSearchParams({ q: typed.trim(), view: list?.view ?? "recent" })}`);
  const atStart = words.length === 0 && !list;

  const commands = [
    ...currentCommands()
      .filter(({ unlisted }) => !unlisted)
      .map(({ group = "Commands", shortcut, ...command }) => ({
        ...command,
        group,
        aside: shortcut && shortcutLabel(shortcut),
      })),
    ...lists.map((one) => ({
      ...one,
      group: "Commands",
      stays: true,
      run: (): void => {
        setChosen(one);
        clear();
      },
    })),
  ]
    .filter(({ label }) => !list && words.every((word) => ` ${label.toLowerCase()}`.includes(` ${word.toLowerCase()}`)))
    .map((command): Entry => ({ ...command, id: command.label }));

  const group = list?.label ?? (atStart ? "Recent" : "Conversations");
  const conversations = found.conversations.slice(0, atStart ? 5 : undefined).map(
    ({ id, title, archived, updatedAt, hit }): Entry => ({
      id,
      group,
      stale: found.loading,
      icon: archived ? Archive : MessageSquare,
      label: marked(title, words),
      detail: hit && marked(hit.snippet, words),
      aside: new Date(updatedAt).toLocaleDateString(undefined, { dateStyle: "medium" }),
      run: () => {
        setJump(hit ? { conversationId: id, visit: { ...hit.place, query: typed.trim() } } : null);
        if (sidebar === "open") setSidebar(null);
        // Going to the page that is open could draw it afresh, after it has taken the jump.
        if (location.pathname !== `/c/${id}`) router.push(`/c/${id}`);
      },
    }),
  );
  if (found.nextCursor && !atStart) {
    conversations.push({ id: "more", group, icon: Ellipsis, label: "Show more", stays: true, run: found.loadMore });
  }

  // Commands come first: they are there at once, and results that arrive later must not move them.
  const options = [...commands.toSorted((a, b) => a.group.localeCompare(b.group)), ...conversations];
  const empty = list ? `${list.label}: none.` : "Nothing found.";
  const status = found.loading ? "Searching…" : (found.error ?? (options.length === 0 ? empty : ""));
  return { options, status, loading: found.loading };
}

function marked(text: string, words: string[]): ReactNode {
  if (words.length === 0) return text;
  return text.split(termsPattern(words)).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      // biome-ignore lint/suspicious/noArrayIndexKey: a part is nothing but its place
      <mark key={index} className="bg-transparent font-semibold text-accent">
        {part}
      </mark>
    ),
  );
}
