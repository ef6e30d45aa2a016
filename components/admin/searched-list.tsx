import { type ReactNode, useState } from "react";
import useSWRInfinite, { type SWRInfiniteResponse } from "swr/infinite";
import { Input } from "@/components/ui/field";
import { LoadMore } from "@/components/ui/load-more";

type Paged = { nextCursor: string | null };

type SearchedList<Page> = { pages: SWRInfiniteResponse<Page, Error>; searchBox: ReactNode; more: ReactNode };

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
  const cursor = pages.data?.at(-1)?.nextCursor;
  return {
    pages,
    searchBox: (
      <Input
        type="search"
        aria-label={prompt}
        placeholder={prompt}
        maxLength={254}
        value={q}
        onChange={({ target }) => setQ(target.value)}
        className="w-72"
      />
    ),
    more: cursor && <LoadMore key={cursor} label="Show more" load={() => pages.setSize(pages.size + 1)} />,
  };
}
