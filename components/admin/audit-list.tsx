"use client";

import type { ReactNode } from "react";
import { momentOf } from "@/components/account/dates";
import { Loaded } from "@/components/ui/loaded";
import { Section } from "@/components/ui/section";
import { type Column, Table } from "@/components/ui/table";
import type { AuditEntry, AuditPage } from "@/lib/auth/schemas";
import { useSearchedList } from "./searched-list";

const columns: Column<AuditEntry>[] = [
  { title: "When", cell: ({ at }) => <span className="text-muted tabular-nums">{momentOf(at)}</span> },
  { title: "Who", cell: ({ actor }) => actor },
  { title: "What", cell: ({ action }) => <code className="text-[13px]">{action}</code> },
  {
    title: "Details",
    cell: ({ target, detail }) =>
      (target || detail) && (
        <div className="wrap-anywhere sm:min-w-56 whitespace-normal">
          {target} <span className="text-muted">{detail}</span>
        </div>
      ),
  },
];

export function AuditList(): ReactNode {
  const { pages, searchBox, more } = useSearchedList<AuditPage>("/api/admin/audit", "Find by email, action or detail");
  return (
    <Section
      title="Audit"
      lead="Sign-ins, admin changes, shares, exports and tool approvals. Never what was said."
      actions={searchBox}
    >
      <Loaded from={pages}>
        {(data) => (
          <Table
            stacks
            label="Audit entries"
            columns={columns}
            rows={data.flatMap(({ entries }) => entries)}
            keyOf={({ id }) => String(id)}
            empty="No entry matches."
          />
        )}
      </Loaded>
      {more}
    </Section>
  );
}
