"use client";

import { Pencil, Plus, Trash2, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { Button, IconButton } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/loaded";
import { Meter } from "@/components/ui/meter";
import { Note } from "@/components/ui/note";
import { Section } from "@/components/ui/section";
import { type Column, Table } from "@/components/ui/table";
import { request } from "@/lib/client";
import type { Budget, Overview } from "@/lib/usage/budgets/schemas";
import { amountOf, nameOf } from "@/lib/usage/budgets/words";
import { BudgetDialog, budgetsPath, holderOf } from "./budget-dialog";

type Step = { name: "set"; start: Partial<Budget> } | { name: "remove"; budget: Budget };
type TableProps = Overview & { onStep: (step: Step) => void };

export function BudgetsPage(): ReactNode {
  const overview = useSWR<Overview, Error>(budgetsPath);
  const [step, setStep] = useState<Step>();
  const close = (): void => setStep(undefined);
  const done = (): Promise<void> => overview.mutate().then(close);
  return (
    <Loaded from={overview}>
      {(data) => (
        <>
          <Budgets {...data} onStep={setStep} />
          <NearOrOver {...data} onStep={setStep} />
          {step?.name === "set" && (
            <BudgetDialog start={step.start} currency={data.currency} onSaved={done} onClose={close} />
          )}
          {step?.name === "remove" && (
            <FormDialog
              title="Remove this budget?"
              lead={`The ${nameOf(step.budget, data.currency)} for ${holderOf(step.budget)} ends at once.`}
              submit="Remove"
              onSubmit={() => request(`${budgetsPath}/${step.budget.id}`, { method: "DELETE" }).then(done)}
              onClose={close}
            />
          )}
        </>
      )}
    </Loaded>
  );
}

function Budgets({ budgets, unpriced, currency, onStep }: TableProps): ReactNode {
  const columns: Column<Overview["budgets"][number]>[] = [
    {
      title: "For",
      cell: (budget) => (
        <div className="wrap-anywhere whitespace-normal">
          <div className={`font-medium ${budget.email ? "" : "first-letter:uppercase"}`}>{holderOf(budget)}</div>
          {budget.matchesNobody && <Note icon={TriangleAlert} tone="caution" title="Matches nobody" />}
        </div>
      ),
    },
    { title: "Limit", cell: ({ measure, limit, per }) => `${amountOf(measure, limit, currency)} a ${per}` },
    { title: "Set", cell: ({ id }) => (id ? "Here" : "In holdfast.yaml") },
    {
      title: "Actions",
      numeric: true,
      cell: (budget) =>
        budget.id && (
          <>
            <IconButton
              label={`Change the budget of ${holderOf(budget)}`}
              icon={Pencil}
              onClick={() => onStep({ name: "set", start: budget })}
            />
            <IconButton
              label={`Remove the budget of ${holderOf(budget)}`}
              icon={Trash2}
              onClick={() => onStep({ name: "remove", budget })}
            />
          </>
        ),
    },
  ];
  return (
    <Section
      title="Budgets"
      lead="A person's own budget wins over their groups', the highest of those over everybody's, and one that is set here over the file's."
      actions={
        <Button look="primary" icon={Plus} onClick={() => onStep({ name: "set", start: {} })}>
          New budget
        </Button>
      }
    >
      {unpriced.length > 0 && (
        <Note role="status" icon={TriangleAlert} tone="caution" title="No price">
          Nobody with a budget in money can use {unpriced.slice(0, 5).join(", ")}
          {unpriced.length > 5 && ` or ${unpriced.length - 5} more`}. Prices are set in holdfast.yaml.
        </Note>
      )}
      <Table
        stacks
        label="Budgets"
        columns={columns}
        rows={budgets}
        keyOf={(budget) => JSON.stringify(budget)}
        empty="No budget is set, so nobody has a limit."
      />
    </Section>
  );
}

function NearOrOver({ near, currency, onStep }: TableProps): ReactNode {
  const columns: Column<Overview["near"][number]>[] = [
    {
      title: "Person",
      cell: ({ name, email }) => (
        <div>
          <bdi className="font-medium">{name}</bdi>
          <div className="text-muted">{email}</div>
        </div>
      ),
    },
    {
      title: "Used",
      cell: ({ measure, used, limit }) => (
        <span className="flex flex-wrap items-center gap-x-2.5">
          <Meter share={used >= limit ? 1 : used / limit} /> {amountOf(measure, used, currency)}
          {used >= limit && <span className="font-medium text-caution">Used up</span>}
        </span>
      ),
    },
    { title: "Of", cell: ({ measure, limit, per }) => `${amountOf(measure, limit, currency)} a ${per}` },
    {
      title: "Actions",
      numeric: true,
      cell: ({ email, per, measure, limit }) => (
        <Button
          aria-label={`Raise the budget of ${email}`}
          onClick={() => onStep({ name: "set", start: { email, per, measure, limit } })}
        >
          Raise
        </Button>
      ),
    },
  ];
  return (
    <Section title="Near or over" lead="Those who have used 80% of a budget or more.">
      <Table
        stacks
        label="Near or over"
        columns={columns}
        rows={near}
        keyOf={({ email, per, measure }) => email + per + measure}
        empty="Nobody is."
      />
    </Section>
  );
}
