import { type ReactNode, useState } from "react";
import { useGroups } from "@/components/admin/use-groups";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input, Select } from "@/components/ui/field";
import { request } from "@/lib/client";
import type { Budget } from "@/lib/usage/budgets/schemas";

export const budgetsPath = "/api/admin/budgets";

type Props = { start: Partial<Budget>; currency: string; onSaved: () => Promise<void>; onClose: () => void };

/** With a period in `start`, it changes that budget's limit. Without, it asks for all of a new one. */
export function BudgetDialog({ start, currency, onSaved, onClose }: Props): ReactNode {
  const [holder, setHolder] = useState("everybody");
  const groups = useGroups().data?.groups ?? [];
  const save = ({ limit, ...fields }: Record<string, string>): Promise<void> => {
    const { per, measure, email, group } = { ...start, ...fields };
    const body = { per, measure, limit: Number(limit), email: email ?? undefined, group: group ?? undefined };
    return request(budgetsPath, { body }).then(onSaved);
  };
  const limit = (label: string): ReactNode => (
    <Field label={label}>
      <Input name="limit" type="number" required min={0} step="any" defaultValue={start.limit} />
    </Field>
  );

  if (start.per) {
    return (
      <FormDialog title={`Budget of ${holderOf(start)}`} submit="Save" onSubmit={save} onClose={onClose}>
        {limit(`${start.measure === "cost" ? currency : "Tokens"} a ${start.per}`)}
      </FormDialog>
    );
  }
  return (
    <FormDialog title="New budget" submit="Save" onSubmit={save} onClose={onClose}>
      <Field label="For">
        <Select value={holder} onChange={({ target }) => setHolder(target.value)}>
          <option value="everybody">Everybody, each</option>
          <option value="group" disabled={groups.length === 0}>
            Each member of a group
          </option>
          <option value="person">One person</option>
        </Select>
      </Field>
      {holder === "group" && (
        <Field label="Group">
          <Select name="group">
            {groups.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        </Field>
      )}
      {holder === "person" && (
        <Field label="Email">
          <Input name="email" type="email" required autoComplete="off" />
        </Field>
      )}
      <div className="grid grid-cols-3 gap-3">
        {limit("Limit")}
        <Field label="In">
          <Select name="measure">
            <option value="tokens">tokens</option>
            <option value="cost">{currency}</option>
          </Select>
        </Field>
        <Field label="Each">
          <Select name="per">
            <option value="month">month</option>
            <option value="day">day</option>
          </Select>
        </Field>
      </div>
    </FormDialog>
  );
}

export function holderOf({ email, group }: Partial<Budget>): string {
  return email ?? (group ? `each member of ${group}` : "everybody");
}
