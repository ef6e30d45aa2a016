import { useEffect, useState } from "react";
import { request } from "@/lib/client";
import type { ConversationList } from "@/lib/protocol/conversation";

type Found = ConversationList & { query: string | null; error?: string };

const pauseMs = 150;

/** The conversations for a query string, fetched once typing pauses. Until then the last ones stay. */
export function useFound(query: string): Found & { loading: boolean; loadMore: () => void } {
  const [found, setFound] = useState<Found>({ query: null, conversations: [], nextCursor: null });
  const [more, setMore] = useState<Found>();
  const from = more?.query === query ? more : undefined;

  useEffect(() => {
    const wanted = new AbortController();
    const { signal } = wanted;
    const before = from?.conversations ?? [];
    const timer = setTimeout(async () => {
      const page = await request<ConversationList>(`/api/conversations?${query}&cursor=${from?.nextCursor ?? ""}`, {
        signal,
      }).catch(({ message }: Error) => ({ conversations: [], nextCursor: null, error: message }));
      if (!signal.aborted) setFound({ ...page, query, conversations: [...before, ...page.conversations] });
    }, pauseMs);
    return () => {
      clearTimeout(timer);
      wanted.abort();
    };
  }, [query, from]);

  return { ...found, loading: found.query !== query, loadMore: () => setMore(found) };
}
