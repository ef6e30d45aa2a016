import type { ReactNode } from "react";
import { Button } from "./button";
import { ErrorNote } from "./note";

/** Shows that a request is under way, or why it failed, until its data is there. */
export function Loaded<T>({
  from,
  children,
}: {
  from: { data?: T; error?: Error; mutate: () => unknown };
  children: (data: T) => ReactNode;
}): ReactNode {
  if (from.data !== undefined) return children(from.data);
  if (!from.error) return <div role="status" aria-label="Loading" className="h-24 animate-pulse rounded-xl bg-wash" />;
  return (
    <div className="flex flex-wrap items-center gap-3">
      <ErrorNote>{from.error.message}</ErrorNote>
      <Button onClick={() => from.mutate()}>Try again</Button>
    </div>
  );
}
