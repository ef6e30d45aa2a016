"use client";

import type { ReactNode } from "react";
import { dayOf } from "@/components/account/dates";
import { Badge } from "@/components/ui/badge";
import { Loaded } from "@/components/ui/loaded";
import { Section } from "@/components/ui/section";
import { type Column, Table } from "@/components/ui/table";
import type { People, Person } from "@/lib/auth/schemas";
import { PersonMenu } from "./person-menu";
import { useSearchedList } from "./searched-list";

export function PeopleList(): ReactNode {
  const { pages, searchBox, more } = useSearchedList<People>("/api/admin/people", "Find by name or email");
  const total = pages.data?.[0]?.total;
  const columns: Column<Person>[] = [
    {
      title: "Person",
      cell: ({ name, email, role, disabled }) => (
        <div className="min-w-0 sm:max-w-2xs">
          <div className="flex items-center gap-2">
            <bdi className="truncate font-medium">{name}</bdi>
            {role === "admin" && <Badge>Admin</Badge>}
            {disabled && <Badge>Disabled</Badge>}
          </div>
          <div className="truncate text-muted">{email}</div>
        </div>
      ),
    },
    {
      title: "Groups",
      cell: ({ groups }) =>
        groups.length > 0 && (
          <span className="line-clamp-2 whitespace-normal" title={groups.join(", ")}>
            {groups.join(", ")}
          </span>
        ),
    },
    { title: "Invited by", cell: ({ invitedBy }) => invitedBy },
    { title: "Last sign-in", cell: ({ signedInAt }) => dayOf(signedInAt) },
    { title: "Actions", numeric: true, cell: (person) => <PersonMenu person={person} onChanged={pages.mutate} /> },
  ];
  return (
    <Section
      title="People"
      lead={total !== undefined && `${total.toLocaleString()} ${total === 1 ? "account" : "accounts"}`}
      actions={searchBox}
    >
      <Loaded from={pages}>
        {(data) => (
          <Table
            stacks
            label="People"
            columns={columns}
            rows={data.flatMap(({ people }) => people)}
            keyOf={({ id }) => id}
            empty="Nobody matches."
          />
        )}
      </Loaded>
      {more}
    </Section>
  );
}
