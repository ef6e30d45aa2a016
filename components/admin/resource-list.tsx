"use client";

import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import useSWR from "swr";
import { Loaded } from "@/components/ui/loaded";
import { Note } from "@/components/ui/note";
import { Section } from "@/components/ui/section";
import { type Column, Table } from "@/components/ui/table";
import type { Resource } from "@/lib/auth/schemas";
import { AudienceButton } from "./audience-button";
import { HealthNote, ProviderHealth } from "./resource-health";

const nameOf = ({ resource }: Resource): string => resource.slice(resource.indexOf(":") + 1);

type Kind = { prefix: string; title: string; lead: string; empty: string; health?: Column<Resource>["cell"] };

const kinds: Kind[] = [
  {
    prefix: "provider:",
    title: "Providers",
    lead: "A rule here covers all of a provider’s models, and any that it adds. Check asks it for a few tokens.",
    empty: "No provider is set, so only the simulated model answers.",
    health: (row) => <ProviderHealth provider={nameOf(row)} health={row.health} />,
  },
  {
    prefix: "tools:",
    title: "Tool servers",
    lead: "A model is offered a server’s tools only in the conversations of those who may use it.",
    empty: "No tool server is set.",
    health: ({ health }) => <HealthNote health={health} />,
  },
  {
    prefix: "model:",
    title: "Models",
    lead: "A person needs both the model and its provider.",
    empty: "No provider lists a model.",
  },
];

export function ResourceList(): ReactNode {
  const list = useSWR<{ resources: Resource[] }, Error>("/api/admin/access");
  const columns = ({ health }: Kind): Column<Resource>[] => [
    {
      title: "Name",
      cell: (row) => (
        <div className="wrap-anywhere flex min-w-28 flex-col gap-1 whitespace-normal">
          <span className="font-medium">{nameOf(row)}</span>
          {health?.(row)}
          {row.emptyGroups.length > 0 && (
            <Note role="status" icon={TriangleAlert} tone="caution">
              Nobody is in {row.emptyGroups.map((name) => `“${name}”`).join(", ")}. Check the spelling under Groups.
            </Note>
          )}
        </div>
      ),
    },
    {
      title: "Who may use it",
      numeric: true,
      cell: (row) => (
        <AudienceButton resource={row.resource} only={row.only} name={nameOf(row)} onChanged={list.mutate} />
      ),
    },
  ];
  return (
    <Loaded from={list}>
      {({ resources }) =>
        kinds.map((kind) => (
          <Section key={kind.prefix} title={kind.title} lead={kind.lead}>
            <Table
              label={kind.title}
              columns={columns(kind)}
              rows={resources.filter(({ resource }) => resource.startsWith(kind.prefix))}
              keyOf={({ resource }) => resource}
              empty={kind.empty}
            />
          </Section>
        ))
      }
    </Loaded>
  );
}
