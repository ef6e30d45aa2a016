"use client";

import { Eye } from "lucide-react";
import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import useSWRInfinite from "swr/infinite";
import { brand } from "@/components/brand";
import { PageHeader } from "@/components/shell/page-header";
import { Note } from "@/components/ui/note";
import type { SharedConversation } from "@/lib/protocol/conversation";
import type { ApiError } from "@/lib/protocol/error";
import { Transcript } from "./transcript";
import { Unloaded } from "./unloaded";

const revoked = "This link leads nowhere. It may have been revoked, or its conversation deleted.";

/** A colleague's conversation, as it stood when it was shared. */
export function SharedChat(): ReactNode {
  const { id } = useParams<{ id: string }>();
  const { data, error, mutate } = useSWRInfinite<SharedConversation, ApiError>(
    (_index, newer: SharedConversation | null) =>
      newer?.nextCursor === null ? null : `/api/shared/${id}?cursor=${newer?.nextCursor ?? ""}`,
    // Pages come newest first, and a reader begins at the start.
    { shouldRetryOnError: false, initialSize: Number.MAX_SAFE_INTEGER },
  );
  const gone = error?.status === 404;
  const newest = gone ? undefined : data?.[0];
  const title = newest?.title ?? "Shared conversation";
  return (
    <>
      <title>{`${title} · ${brand.name}`}</title>
      <PageHeader title={title} />
      {data && newest ? (
        <>
          <Transcript
            author={newest.sharedBy}
            conversation={{
              turns: data.toReversed().flatMap(({ turns }) => turns),
              nextCursor: null,
            }}
          />
          <Note icon={Eye} title="Read-only" className="justify-center border-t px-4 py-3">
            Shared by {newest.sharedBy} as it stood on{" "}
            {new Date(newest.sharedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}. Later
            turns are not shown.
          </Note>
        </>
      ) : (
        <Unloaded error={gone ? { status: 404, message: revoked } : (error ?? null)} onRetry={mutate} />
      )}
    </>
  );
}
