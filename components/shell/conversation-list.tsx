import Link from "next/link";
import { usePathname } from "next/navigation";
import { Fragment, type ReactNode, useId } from "react";
import { Button } from "@/components/ui/button";
import { groupBy } from "@/components/ui/group-by";
import { LoadMore } from "@/components/ui/load-more";
import { ErrorNote } from "@/components/ui/note";
import type { ListedConversation } from "@/lib/client/list-store";
import { ConversationMenu } from "./conversation-menu";
import { headingOf } from "./date-groups";
import { MarkIcon } from "./marks";
import type { Conversations } from "./use-conversations";

export function ConversationList({ list, onOpen }: { list: Conversations; onOpen: () => void }): ReactNode {
  const { conversations, nextCursor, error, refresh, loadOlder } = list;
  const path = usePathname();
  return (
    <div className="mt-1 min-h-0 flex-1 overflow-y-auto px-2 pb-2 text-sm">
      {groupBy(conversations ?? [], headingOf).map(([heading, group]) => (
        <Fragment key={heading}>
          <h2 className="px-2.5 pt-4 pb-1.5 font-medium text-muted text-xs">{heading}</h2>
          <ul aria-label={heading}>
            {group.map((conversation) => (
              <Row
                key={conversation.id}
                conversation={conversation}
                current={path === `/c/${conversation.id}`}
                onOpen={onOpen}
              />
            ))}
          </ul>
        </Fragment>
      ))}
      {conversations?.length === 0 && <p className="px-2.5 py-4 text-[13px] text-muted">No conversations yet.</p>}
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
    </div>
  );
}

function Row({
  conversation,
  current,
  onOpen,
}: {
  conversation: ListedConversation;
  current: boolean;
  onOpen: () => void;
}): ReactNode {
  const { mark } = conversation;
  const markId = useId();
  return (
    <li className={`group flex items-center rounded-lg transition hover:bg-wash ${current ? "bg-wash" : ""}`}>
      <Link
        href={`/c/${conversation.id}`}
        prefetch={false}
        onClick={onOpen}
        dir="auto"
        aria-current={current ? "page" : undefined}
        aria-describedby={mark && markId}
        className={`min-w-0 flex-1 truncate rounded-lg pl-2.5 leading-9 -outline-offset-2 ${current || mark?.unread ? "font-medium" : ""}`}
      >
        {conversation.title}
      </Link>
      <ConversationMenu
        conversation={conversation}
        label={`Options for ${conversation.title}`}
        className="-outline-offset-2 pointer-fine:opacity-0 group-focus-within:opacity-100 group-hover:opacity-100"
      />
      {mark && <MarkIcon mark={mark} id={markId} />}
    </li>
  );
}
