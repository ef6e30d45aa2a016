import { ListChecks } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { type ReactNode, useId } from "react";
import { Button } from "@/components/ui/button";
import { LoadMore } from "@/components/ui/load-more";
import { ErrorNote } from "@/components/ui/note";
import type { ListedConversation } from "@/lib/client";
import { useShell } from "./context";
import { ConversationMenu } from "./conversation-menu";
import { MarkIcon } from "./marks";
import type { Conversations } from "./use-conversations";

/** A link to a conversation or, while several are being selected, a checkbox for it. */
export function ConversationRow({ conversation }: { conversation: ListedConversation }): ReactNode {
  const { id, title, mark } = conversation;
  const { setSidebar, selected, select } = useShell();
  const current = usePathname() === `/c/${id}`;
  const markId = useId();
  if (selected) {
    const checked = selected.includes(id);
    return (
      <li>
        <label className="flex h-9 pointer-coarse:h-11 items-center gap-2.5 rounded-lg px-2.5 transition hover:bg-wash">
          <input
            type="checkbox"
            checked={checked}
            onChange={() => select(checked ? selected.filter((other) => other !== id) : [...selected, id])}
            className="size-4 shrink-0 accent-accent"
          />
          <bdi className="truncate">{title}</bdi>
        </label>
      </li>
    );
  }
  return (
    <li className={`group flex items-center rounded-lg transition hover:bg-wash ${current ? "bg-wash" : ""}`}>
      <Link
        href={`/c/${id}`}
        prefetch={false}
        onClick={() => setSidebar(null)}
        dir="auto"
        aria-current={current ? "page" : undefined}
        aria-describedby={mark && markId}
        className={`min-w-0 flex-1 truncate rounded-lg pl-2.5 leading-9 pointer-coarse:leading-11 -outline-offset-2 ${current || mark?.unread ? "font-medium" : ""}`}
      >
        {title}
      </Link>
      <ConversationMenu
        conversation={conversation}
        id={`options-${id}`}
        label={`Options for ${title}`}
        more={[{ label: "Select several", icon: ListChecks, run: () => select([id]) }]}
        className="-outline-offset-2 pointer-fine:opacity-0 group-focus-within:opacity-100 group-hover:opacity-100 aria-expanded:opacity-100"
      />
      {mark && <MarkIcon mark={mark} id={markId} />}
    </li>
  );
}

/** What stands under a list's rows: that it is loading, that there are more, or why it could not be read. */
export function ListEnd({ conversations, nextCursor, error, refresh, loadOlder }: Conversations): ReactNode {
  return (
    <>
      {!conversations &&
        !error &&
        [1, 2, 3].map((row) => <div key={row} className="mx-2.5 my-4 h-4 animate-pulse rounded bg-wash" />)}
      {nextCursor && <LoadMore key={nextCursor} label="Older conversations" load={loadOlder} />}
      {error && (
        <div className="flex flex-col items-start gap-2 p-2.5">
          <ErrorNote>{error.message}</ErrorNote>
          <Button onClick={refresh}>Try again</Button>
        </div>
      )}
    </>
  );
}
