import { Search, X } from "lucide-react";
import type { ReactNode } from "react";
import useSWR from "swr";
import { IconButton } from "@/components/ui/button";
import { Pager } from "@/components/ui/pager";
import { placeQuery, type Visit } from "@/lib/client";
import type { Place } from "@/lib/protocol/conversation";

type Props = { conversationId: string; visit: Visit; onView: (visit: Visit) => Promise<void>; onClose: () => void };

/** A search lands on a conversation's newest match. This leads to the others. */
export function MatchBar({ conversationId, visit, onView, onClose }: Props): ReactNode {
  const { query = "" } = visit;
  const path = `/api/conversations/${conversationId}/matches?${new URLSearchParams({ q: query })}`;
  const places = useSWR<{ places: Place[] }>(path).data?.places ?? [];
  const byId = new Map(places.map((place) => [placeQuery(place), place]));
  return (
    <search className="mx-auto flex w-full max-w-200 items-center gap-2 border-b pr-2 pb-1 pl-4 text-[13px] text-muted sm:pl-6">
      <Search className="size-3.5 shrink-0" />
      <bdi className="mr-auto truncate">{query}</bdi>
      <Pager
        noun="match"
        ids={[...byId.keys()]}
        currentId={placeQuery(visit)}
        onMove={(id) => onView({ ...(byId.get(id) ?? visit), query })}
      />
      <IconButton label="Close search" icon={X} onClick={onClose} />
    </search>
  );
}
