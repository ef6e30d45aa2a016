"use client";

import { Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input, TextArea } from "@/components/ui/field";
import { Fold } from "@/components/ui/fold";
import { Loaded } from "@/components/ui/loaded";
import { Section } from "@/components/ui/section";
import { type Column, Table } from "@/components/ui/table";
import type { Group } from "@/lib/auth/schemas";
import { request } from "@/lib/client";
import { emailsIn } from "./emails";
import { groupsPath, useGroups } from "./use-groups";

export function GroupList(): ReactNode {
  const list = useGroups();
  const [step, setStep] = useState<{ name: "edit" | "delete"; group?: Group }>();
  const close = (): void => setStep(undefined);
  const done = (): Promise<void> => list.mutate().then(close);
  const save = async ({ name = "", emails = "" }: Record<string, string>): Promise<void> => {
    const taken = !step?.group && list.data?.groups.some((group) => group.id && group.name === name.trim());
    if (taken) throw new Error("There is a group of that name already. Edit that one.");
    await request(groupsPath, { body: { name, emails: emailsIn(emails) } }).then(done);
  };
  const columns: Column<Group>[] = [
    { title: "Group", cell: ({ name }) => <bdi className="wrap-anywhere whitespace-normal font-medium">{name}</bdi> },
    {
      title: "Kept",
      cell: ({ id, fromProvider }) =>
        [id && "Here", fromProvider.length > 0 && "At the identity provider"].filter(Boolean).join(" · "),
    },
    { title: "Members", cell: (group) => <Members {...group} /> },
    {
      title: "Actions",
      numeric: true,
      cell: (group) =>
        group.id && (
          <>
            <IconButton label={`Edit ${group.name}`} icon={Pencil} onClick={() => setStep({ name: "edit", group })} />
            <IconButton
              label={`Delete ${group.name}`}
              icon={Trash2}
              onClick={() => setStep({ name: "delete", group })}
            />
          </>
        ),
    },
  ];
  return (
    <Section
      title="Groups"
      lead="Access rules and budgets can name these. Your identity provider's are as each member's last sign-on gave them."
      actions={
        <Button look="primary" icon={Plus} onClick={() => setStep({ name: "edit" })}>
          New group
        </Button>
      }
    >
      <Loaded from={list}>
        {({ groups }) => (
          <Table
            stacks
            label="Groups"
            columns={columns}
            rows={groups}
            keyOf={({ name }) => name}
            empty="No groups yet."
          />
        )}
      </Loaded>
      {step?.name === "edit" && (
        <FormDialog title={step.group ? "Edit group" : "New group"} submit="Save" onSubmit={save} onClose={close}>
          <Field label="Name">
            <Input
              name="name"
              required
              maxLength={200}
              autoComplete="off"
              defaultValue={step.group?.name}
              readOnly={!!step.group}
            />
          </Field>
          <Field label="Members" hint="Their emails, one a line.">
            <TextArea name="emails" minRows={4} maxRows={10} defaultValue={step.group?.emails.join("\n")} />
          </Field>
        </FormDialog>
      )}
      {step?.name === "delete" && (
        <FormDialog
          title={`Delete ${step.group?.name}?`}
          lead="Its members lose the models, tools and budgets that they had through it."
          submit="Delete"
          onSubmit={() => request(`${groupsPath}/${step.group?.id}`, { method: "DELETE" }).then(done)}
          onClose={close}
        />
      )}
    </Section>
  );
}

function Members({ emails, fromProvider }: Group): ReactNode {
  const members = [...new Set([...emails, ...fromProvider])].sort();
  if (members.length === 0) return "Nobody";
  return (
    <Fold label={members.length === 1 ? "1 person" : `${members.length.toLocaleString()} people`}>
      <p className="max-h-60 overflow-y-auto whitespace-pre-line">{members.join("\n")}</p>
    </Fold>
  );
}
