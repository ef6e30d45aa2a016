import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { type Column, Table } from "@/components/ui/table";
import type { Amounts, Usage } from "@/lib/usage/schemas";
import { count, moneyIn } from "./format";
import { ShareBar } from "./share-bar";

const firstPeople = 25;

export function UsageTables({ total, models, people, currency }: Usage): ReactNode {
  const [search, setSearch] = useState("");
  const [all, setAll] = useState(false);
  const found = people.filter(({ name, email }) =>
    `${name} ${email}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  const money = moneyIn(currency);
  const weight = (row: Amounts): number => (total.cost > 0 ? row.cost : row.inputTokens + row.outputTokens);
  const about = (row: Amounts, text: string): string => (row.estimated > 0 ? `≈ ${text}` : text);
  const amounts: Column<Amounts>[] = [
    { title: "Attempts", numeric: true, cell: (row) => count(row.attempts) },
    { title: "Estimated", numeric: true, cell: (row) => count(row.estimated) },
    { title: "Input tokens", numeric: true, cell: (row) => about(row, count(row.inputTokens)) },
    { title: "Output tokens", numeric: true, cell: (row) => about(row, count(row.outputTokens)) },
    {
      title: "Cost",
      numeric: true,
      cell: (row) => (row.unpriced > 0 && row.cost === 0 ? "No price" : about(row, money(row.cost))),
    },
    {
      title: "Share",
      numeric: true,
      cell: (row) => <ShareBar part={weight(row)} whole={weight(total)} colour="bg-accent/70" />,
    },
  ];

  return (
    <>
      <Section
        title="By model"
        lead="≈ marks a sum that includes estimates, made where the provider reported no usage."
      >
        <Table<Usage["models"][number]>
          label="By model"
          rows={models}
          keyOf={({ model }) => model}
          empty="No model was used in this period."
          columns={[{ title: "Model", cell: ({ model }) => model }, ...amounts]}
        />
      </Section>
      <Section
        title="By person"
        actions={
          <Input
            type="search"
            aria-label="Find a person"
            placeholder="Find a person"
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
        }
      >
        <Table<Usage["people"][number]>
          label="By person"
          rows={all ? found : found.slice(0, firstPeople)}
          keyOf={({ userId }) => userId}
          empty={`Nobody ${search && "of that name "}used a model in this period.`}
          columns={[
            {
              title: "Person",
              cell: ({ name, email }) => (
                <span className="flex max-w-56 flex-col *:truncate">
                  <bdi>{name ?? "Deleted person"}</bdi>
                  <span className="text-muted text-xs">{email}</span>
                </span>
              ),
            },
            ...amounts,
          ]}
        />
        {!all && found.length > firstPeople && (
          <Button className="self-center" onClick={() => setAll(true)}>
            Show all {count(found.length)}
          </Button>
        )}
      </Section>
    </>
  );
}
