import { X } from "lucide-react";
import type { ReactNode } from "react";
import type { SWRResponse } from "swr";
import useSWRInfinite from "swr/infinite";
import { IconButton } from "@/components/ui/button";
import { LoadMore } from "@/components/ui/load-more";
import { Loaded } from "@/components/ui/loaded";
import { type Column, Table } from "@/components/ui/table";
import type { AttemptsQuery, RecordPage } from "@/lib/usage/schemas";
import { count, duration } from "./format";

/** Shows the attempts behind a metric. */
export type Open = (
  title: string,
  filter: Pick<AttemptsQuery, "period" | "figure" | "value"> & { atLeast?: string },
) => void;

const code = (text: string | null): ReactNode => <span className="font-mono text-xs">{text ?? "–"}</span>;
const time = (ms: number | null): string => (ms === null ? "–" : duration(ms));
const when = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "medium", hourCycle: "h23" }).format;

const columns: Column<RecordPage["attempts"][number]>[] = [
  { title: "Ended", cell: ({ endedAt }) => when(new Date(endedAt)) },
  { title: "Model", cell: ({ model }) => model },
  { title: "Status", cell: ({ status }) => code(status) },
  {
    title: "Reason",
    cell: (row) => code([row.reason ?? row.outcome, row.problem, row.httpStatus].filter(Boolean).join(", ")),
  },
  { title: "Terminal event", cell: ({ terminalType }) => code(terminalType) },
  { title: "Characters", numeric: true, cell: ({ characters }) => count(characters) },
  { title: "First delta", numeric: true, cell: ({ firstDeltaMs }) => time(firstDeltaMs) },
  { title: "Last delta to end", numeric: true, cell: ({ silenceMs }) => time(silenceMs) },
  { title: "Last seq", numeric: true, cell: ({ lastSeq }) => lastSeq },
  { title: "Provider's seq", numeric: true, cell: ({ providerSeq }) => providerSeq ?? "–" },
  { title: "Calls reused", numeric: true, cell: ({ reusedCalls }) => reusedCalls },
  {
    title: "Tokens",
    cell: (row) => `${count(row.inputTokens)} in, ${count(row.outputTokens)} out${row.estimated ? " (estimated)" : ""}`,
  },
  { title: "Kind", cell: ({ kind }) => kind },
  { title: "Attempt id", cell: ({ id }) => code(id) },
  { title: "Response id", cell: ({ responseId }) => code(responseId) },
];

type Props = { title: string; query: string; onClose: () => void };

export function AttemptsDialog({ title, query, onClose }: Props): ReactNode {
  const pages = useSWRInfinite<RecordPage, Error>(
    (_index, previous: RecordPage | null) => {
      const after = previous ? `&after=${previous.attempts.at(-1)?.id}` : "";
      return `/api/admin/reliability/attempts?${query}${after}`;
    },
    { revalidateOnMount: true },
  );
  return (
    <dialog
      ref={(dialog) => dialog?.showModal()}
      aria-label={title}
      closedby="any"
      onClose={onClose}
      className="m-auto max-h-[85dvh] w-[80rem] flex-col gap-4 rounded-2xl border bg-canvas p-4 text-ink shadow-xl backdrop:bg-scrim open:flex md:p-6"
    >
      <form method="dialog" className="flex items-start justify-between gap-4">
        <div className="min-w-0">
          <h2 className="wrap-anywhere font-semibold tracking-tight">{title}</h2>
          <p className="mt-1 text-muted text-sm">Newest first. What was asked and answered is not shown to admins.</p>
        </div>
        <IconButton type="submit" label="Close" icon={X} />
      </form>
      <div className="min-h-0 overflow-y-auto">
        <Loaded from={pages as SWRResponse<RecordPage[], Error>}>
          {(data) => (
            <>
              <Table
                label="Attempts"
                columns={columns}
                rows={data.flatMap(({ attempts }) => attempts)}
                keyOf={({ id }) => id}
                empty="There are no such attempts."
              />
              {data.at(-1)?.more && (
                <LoadMore key={data.length} label="Older attempts" load={() => pages.setSize(data.length + 1)} />
              )}
            </>
          )}
        </Loaded>
      </div>
    </dialog>
  );
}
