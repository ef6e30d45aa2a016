import type { ReactNode } from "react";
import type { Source } from "@/lib/protocol/attempt";

/** The addresses that the provider cited, numbered as the text's [1], [2] count them. */
export function Citations({ sources }: { sources: Source[] }): ReactNode {
  // An imported file can hold any address.
  const cited = sources
    .filter((source) => source.type === "url")
    .filter(({ url }) => /^https?:\/\//i.test(url) && URL.canParse(url));
  if (cited.length === 0) return null;
  return (
    <ol aria-label="Sources" className="list-decimal pl-6 text-[13px] text-muted leading-6">
      {cited.map(({ url, title }) => (
        <li key={url} className="wrap-anywhere">
          <a
            href={url}
            target="_blank"
            rel="noreferrer"
            className="rounded text-ink underline decoration-line underline-offset-4"
          >
            <bdi>{title ?? url}</bdi>
          </a>
          {title && ` · ${new URL(url).hostname}`}
        </li>
      ))}
    </ol>
  );
}
