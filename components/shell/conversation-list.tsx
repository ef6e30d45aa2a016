import Link from "next/link";
import { usePathname } from "next/navigation";
import { Fragment, type ReactNode } from "react";
import type { SWRConfiguration } from "swr";
import useSWRInfinite, { type SWRInfiniteResponse } from "swr/infinite";
import { Button } from "@/components/ui/button";
import { groupBy } from "@/components/ui/group-by";
import { LoadMore } from "@/components/ui/load-more";
import { ErrorNote } from "@/components/ui/note";
import type { ConversationList as Page, Summary } from "@/lib/protocol/conversation";
import { ConversationMenu } from "./conversation-menu";
import { headingOf } from "./date-groups";

export type ConversationPages = SWRInfiniteResponse<Page, Error>;

export function useConversationPages(fetching: SWRConfiguration): ConversationPages {
  return useSWRInfinite<Page, Error>((_index, previous: Page | null) => {
    if (!previous) return "/api/conversations";
    return previous.nextCursor && `/api/conversations?cursor=${encodeURIComponent(previous.nextCursor)}`;
  }, fetching);
}

export function ConversationList({ pages, onOpen }: { pages: ConversationPages; onOpen: () => void }): ReactNode {
  const { data, error, mutate, setSize } = pages;
  const path = usePathname();
  const conversations = data?.flatMap((page) => page.conversations);
  const cursor = data?.at(-1)?.nextCursor;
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
      {!data &&
        !error &&
        [1, 2, 3].map((row) => <div key={row} className="mx-2.5 my-4 h-4 animate-pulse rounded bg-wash" />)}
      {cursor && <LoadMore key={cursor} label="Older conversations" load={() => setSize(data.length + 1)} />}
      {error && (
        <div className="flex flex-col items-start gap-2 p-2.5">
          <ErrorNote>{error.message}</ErrorNote>
          <Button onClick={() => mutate()}>Try again</Button>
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
  conversation: Summary;
  current: boolean;
  onOpen: () => void;
}): ReactNode {
  return (
    <li className={`group flex items-center rounded-lg transition hover:bg-wash ${current ? "bg-wash" : ""}`}>
      <Link
        href={`/c/${conversation.id}`}
        prefetch={false}
        onClick={onOpen}
        dir="auto"
        aria-current={current ? "page" : undefined}
        className="min-w-0 flex-1 truncate rounded-lg pl-2.5 leading-9 -outline-offset-2 aria-[current]:font-medium"
      >
        {conversation.title}
      </Link>
      <ConversationMenu
        conversation={conversation}
        label={`Options for ${conversation.title}`}
        className="-outline-offset-2 pointer-fine:opacity-0 group-focus-within:opacity-100 group-hover:opacity-100"
      />
    </li>
  );
}
