"use client";

import { UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { dayOf } from "@/components/account/dates";
import { RevokeButton } from "@/components/account/revoke-button";
import { SecretDialog } from "@/components/account/secret-dialog";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input, Select } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { Section } from "@/components/ui/section";
import { type Column, Table } from "@/components/ui/table";
import type { Invitation } from "@/lib/auth/schemas";
import { request } from "@/lib/client/request";

const path = "/api/admin/invitations";

export function Invitations(): ReactNode {
  const list = useSWR<{ invitations: Invitation[]; canInvite: boolean }, Error>(path);
  const [step, setStep] = useState<"asking" | { link: string }>();
  const close = (): void => setStep(undefined);
  const invite = async (body: object): Promise<void> => {
    setStep(await request<{ link: string }>(path, { body }));
    await list.mutate();
  };
  const columns: Column<Invitation>[] = [
    { title: "Email", cell: ({ email }) => email },
    { title: "Role", cell: ({ role }) => <span className="capitalize">{role}</span> },
    { title: "Expires", cell: ({ expiresAt }) => dayOf(expiresAt) },
    {
      title: "Actions",
      numeric: true,
      cell: ({ id, email }) => (
        <RevokeButton what={`the invitation of ${email}`} path={`${path}/${id}/revoke`} onRevoked={list.mutate} />
      ),
    },
  ];
  if (list.data?.canInvite === false) return null;
  return (
    <Section
      title="Invitations"
      lead="A link lets one person create an account within seven days, while whoever made it is an admin. No mail is sent: pass it on yourself."
      actions={
        <Button look="primary" icon={UserPlus} onClick={() => setStep("asking")}>
          Invite
        </Button>
      }
    >
      <Loaded from={list}>
        {({ invitations: rows }) => (
          <Table label="Invitations" columns={columns} rows={rows} keyOf={({ id }) => id} empty="None is open." />
        )}
      </Loaded>
      {step === "asking" && (
        <FormDialog title="Invite somebody" submit="Create link" onSubmit={invite} onClose={close}>
          <Field label="Email">
            <Input name="email" type="email" required autoComplete="off" />
          </Field>
          <Field label="Role">
            <Select name="role">
              <option value="user">User</option>
              <option value="admin">Admin</option>
            </Select>
          </Field>
        </FormDialog>
      )}
      {typeof step === "object" && (
        <SecretDialog title="Their link" lead="Whoever opens it gets the account." secret={step.link} onClose={close} />
      )}
    </Section>
  );
}
