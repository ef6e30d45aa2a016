import { Database } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import type { ClientKind, Run } from "@/lib/lab/schemas";
import { Timeline } from "./timeline";

/** What really happened: in a sentence, on the wire, and in the database. `brief` leaves out the engineer's parts. */
export function Instruments({ run, kind, brief }: { run?: Run; kind: ClientKind; brief: boolean }): ReactNode {
  const altered = run?.findings?.[kind].altered;
  return (
    <section
      aria-label="What really happened"
      className="flex shrink-0 rounded-2xl border bg-canvas shadow-xs max-md:flex-col"
    >
      <div className="flex min-w-0 flex-1 flex-col gap-2 px-5 py-3">
        <p className={brief ? "text-lg" : "text-[15px]"}>
          <span className="mr-2 font-semibold">What really happened</span>{" "}
          <span className="text-muted">
            {run?.truth ?? (run?.playing ? "The run is playing…" : "Nothing yet.")}
            {altered && (
              <>
                {" "}
                “<span className="text-ink">{altered.said}</span>” became “
                <span className="text-danger">{altered.shown}</span>”.
              </>
            )}
          </span>
        </p>
        <Timeline wire={run?.wire} brief={brief} />
      </div>
      {!brief && <StoredRow row={run?.row} />}
    </section>
  );
}

function StoredRow({ row }: { row: Run["row"] | undefined }): ReactNode {
  const columns = {
    id: row?.id.slice(0, 8),
    status: row?.status,
    reason: row && (row.reason ?? "null"),
    lastSeq: row?.lastSeq,
    saved: row && `${row.characters} characters`,
  };
  return (
    <section aria-label="Stored row" className="shrink-0 px-5 py-3 max-md:border-t md:w-66 md:border-l">
      <h2 className="mb-2 flex items-center gap-2 font-semibold text-[15px]">
        <Database className="size-4 text-muted" /> The row in Postgres
      </h2>
      <dl className="grid grid-cols-[auto_1fr] gap-x-4 font-mono text-xs leading-5">
        {Object.entries(columns).map(([name, value]) => (
          <Fragment key={name}>
            <dt className="text-muted">{name}</dt>
            <dd className="truncate">{value ?? "–"}</dd>
          </Fragment>
        ))}
      </dl>
    </section>
  );
}
