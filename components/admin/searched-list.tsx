import { type ReactNode, useState } from "react";
import useSWRInfinite, { type SWRInfiniteResponse } from "swr/infinite";
import { Input } from "@/components/ui/field";
import { LoadMore } from "@/components/ui/load-more";

type Paged = { nextCursor: string | null };

type SearchedList<Page> = {
  pages: Pick<SWRInfiniteResponse<Page, Error>, "data" | "error" | "mutate">;
  searchBox: ReactNode;
  more: ReactNode;
};

/** A list that the server searches by `q`, and pages by `cursor`. */
export function useSearchedList<Page extends Paged>(path: string, prompt: string): SearchedList<Page> {
  const [q, setQ] = useState("");
  const pages = useSWRInfinite<Page, Error>(
    (_index, previous: Page | null) => {
      if (!previous) return `${path}?${new URLSearchParams({ q })}`;
      return previous.nextCursor && `${path}?${new URLSearchParams({ q, cursor: previous.nextCursor })}`;
    },
    { keepPreviousData: true },
  );
  // The last rows stay while a search is under way, but must not pass for the result of one that failed.
  const data = pages.error ? undefined : pages.data;
  const cursor = data?.at(-1)?.nextCursor;
  return {
    pages: { data, error: pages.error, mutate: pages.mutate },
    searchBox: (
      <Input
        type="search"
        aria-label={prompt}
        placeholder={prompt}
        maxLength={254}
        value={q}
        onChange={({ target }) => setQ(target.value)}
        className="w-72 max-w-full"
      />
    ),
    more: cursor && <LoadMore key={cursor} label="Show more" load={() => pages.setSize(pages.size + 1)} />,
  };
}
