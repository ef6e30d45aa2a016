import { type ReactNode, useState } from "react";
import { SearchDialog } from "@/components/ui/search-dialog";
import { type Entry, useOptions } from "./palette-options";

/** Search and commands in one box. */
export function Palette({ start = "", onClose }: { start?: string; onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState(start);
  const { options, status, loading } = useOptions(typed, () => setTyped(""));
  return (
    <SearchDialog
      title="Search and commands"
      placeholder="Search or type a command"
      typed={typed}
      onType={setTyped}
      options={options.map((option) => ({ ...option, content: <Row {...option} /> }))}
      loading={loading}
      onClose={onClose}
    >
      <p
        aria-live="polite"
        className={options.length === 0 || (status && !loading) ? "p-6 text-center text-muted text-sm" : "sr-only"}
      >
        {status}
      </p>
    </SearchDialog>
  );
}

function Row({ icon: Icon, label, aside, detail }: Entry): ReactNode {
  return (
    <div className="flex min-w-0 flex-1 gap-3 py-0.5 leading-5">
      <Icon className="mt-0.5 size-4 shrink-0 text-muted" />
      <div className="min-w-0 flex-1">
        <div className="flex items-baseline gap-3">
          <bdi className="mr-auto truncate">{label}</bdi>
          <span className="shrink-0 text-muted text-xs">{aside}</span>
        </div>
        <p dir="auto" className="wrap-anywhere mt-0.5 line-clamp-2 text-[13px] text-muted empty:hidden">
          {detail}
        </p>
      </div>
    </div>
  );
}
