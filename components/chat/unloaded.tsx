import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { ApiError } from "@/lib/protocol/error";

/** Stands in for a conversation that is still loading, or could not be loaded. */
export function Unloaded({
  error,
  onRetry,
}: {
  error: Pick<ApiError, "status" | "message"> | null;
  onRetry: () => void;
}): ReactNode {
  if (error) {
    return (
      <div role="alert" className="flex flex-1 flex-col items-center justify-center gap-4 px-6 text-center text-muted">
        {error.message}
        {error.status !== 404 && <Button onClick={() => onRetry()}>Try again</Button>}
      </div>
    );
  }
  return (
    <div className="mx-auto flex w-full max-w-200 flex-1 animate-pulse flex-col gap-3 px-6 pt-4">
      <p className="sr-only">Loading the conversation</p>
      <div className="mb-4 h-11 w-2/5 self-end rounded-3xl bg-wash" />
      <div className="h-4 rounded bg-wash" />
      <div className="h-4 rounded bg-wash" />
      <div className="h-4 w-3/5 rounded bg-wash" />
    </div>
  );
}
