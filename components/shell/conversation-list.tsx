import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import type { SWRConfiguration } from "swr";
import useSWRInfinite, { type SWRInfiniteResponse } from "swr/infinite";
import { Button } from "@/components/ui/button";
import { LoadMore } from "@/components/ui/load-more";
import { ErrorNote } from "@/components/ui/note";
import type { ConversationList as Page } from "@/lib/protocol/conversation";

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
    <div className="mt-4 min-h-0 flex-1 overflow-y-auto px-2 pb-2 text-sm">
      <h2 className="px-2.5 pb-1.5 font-medium text-muted text-xs">Recent</h2>
      <ul>
        {conversations?.map(({ id, title }) => (
          <li key={id}>
            <Link
              href={`/c/${id}`}
              prefetch={false}
              onClick={onOpen}
              dir="auto"
              aria-current={path === `/c/${id}` ? "page" : undefined}
              className="block truncate rounded-lg px-2.5 leading-9 -outline-offset-2 transition hover:bg-wash aria-[current]:bg-wash aria-[current]:font-medium"
            >
              {title || "Untitled"}
            </Link>
          </li>
        ))}
      </ul>
      {conversations?.length === 0 && <p className="px-2.5 py-1.5 text-[13px] text-muted">No conversations yet.</p>}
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
