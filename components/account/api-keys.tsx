"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input, Select } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { Section } from "@/components/ui/section";
import { type Column, Table } from "@/components/ui/table";
import type { ApiKey, ApiKeyList } from "@/lib/auth/schemas";
import { request } from "@/lib/client";
import { dayOf } from "./dates";
import { RevokeButton } from "./revoke-button";
import { SecretDialog } from "./secret-dialog";
import { SuspensionNote } from "./suspension-note";

const path = "/api/account/keys";

export function ApiKeys(): ReactNode {
  const list = useSWR<ApiKeyList, Error>(path);
  const [step, setStep] = useState<"asking" | { key: string }>();
  const close = (): void => setStep(undefined);
  const create = async ({ name, days }: Record<string, string>): Promise<void> => {
    setStep(await request<{ key: string }>(path, { body: { name, days: Number(days) } }));
    await list.mutate();
  };
  const columns: Column<ApiKey>[] = [
    { title: "Name", cell: ({ name }) => <bdi>{name}</bdi> },
    { title: "Key", cell: ({ start }) => <code className="text-[13px]">{start}…</code> },
    { title: "Last used", cell: ({ lastUsedAt }) => dayOf(lastUsedAt) },
    { title: "Expires", cell: ({ expiresAt }) => (new Date(expiresAt) < new Date() ? "Expired" : dayOf(expiresAt)) },
    {
      title: "Actions",
      numeric: true,
      cell: ({ id, name }) => <RevokeButton what={name} path={`${path}/${id}/revoke`} onRevoked={list.mutate} />,
    },
  ];
  return (
    <Section
      title="API keys"
      lead="A script with one of these can read and write your conversations. It cannot manage accounts or keys."
      actions={
        <Button icon={Plus} onClick={() => setStep("asking")}>
          New key
        </Button>
      }
    >
      {list.data?.suspension && list.data.keys.length > 0 && <SuspensionNote {...list.data.suspension} />}
      <Loaded from={list}>
        {({ keys }) => (
          <Table stacks label="API keys" columns={columns} rows={keys} keyOf={({ id }) => id} empty="No keys." />
        )}
      </Loaded>
      {step === "asking" && (
        <FormDialog title="New API key" submit="Create key" onSubmit={create} onClose={close}>
          <Field label="Name" hint="What will use it.">
            <Input name="name" required maxLength={100} autoComplete="off" />
          </Field>
          <Field label="Expires after">
            <Select name="days" defaultValue={90}>
              {[7, 30, 90, 365].map((days) => (
                <option key={days} value={days}>
                  {days} days
                </option>
              ))}
            </Select>
          </Field>
        </FormDialog>
      )}
      {typeof step === "object" && (
        <SecretDialog title="Your API key" lead="Send it as a bearer token." secret={step.key} onClose={close} />
      )}
    </Section>
  );
}
