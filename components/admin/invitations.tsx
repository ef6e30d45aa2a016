"use client";

import { UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { dayOf } from "@/components/account/dates";
import { RevokeButton } from "@/components/account/revoke-button";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog, FormDialog } from "@/components/ui/dialog";
import { Field, Select, TextArea } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { ErrorNote } from "@/components/ui/note";
import { Section } from "@/components/ui/section";
import { type Column, Table } from "@/components/ui/table";
import type { Invitation } from "@/lib/auth/schemas";
import { request } from "@/lib/client";
import { emailsIn } from "./emails";

const path = "/api/admin/invitations";

type Result = { email: string; link?: string; message?: string };

export function Invitations(): ReactNode {
  const list = useSWR<{ invitations: Invitation[]; canInvite: boolean }, Error>(path);
  const [step, setStep] = useState<"asking" | Result[]>();
  const close = (): void => setStep(undefined);
  const invite = async ({ emails = "", role }: Record<string, string>): Promise<void> => {
    const results: Result[] = [];
    for (const email of emailsIn(emails)) {
      const made = await request<{ link: string }>(path, { body: { email, role } }).catch(({ message }: Error) => ({
        message,
      }));
      results.push({ email, ...made });
    }
    // With nothing made, the list stays in the form to be corrected.
    if (!results.some(({ link }) => link)) throw new Error(results[0]?.message ?? "Give at least one email.");
    setStep(results);
    await list.mutate();
  };
  const columns: Column<Invitation>[] = [
    { title: "Email", cell: ({ email }) => email },
    { title: "Role", cell: ({ role }) => <span className="capitalize">{role}</span> },
    { title: "Invited by", cell: ({ invitedBy }) => invitedBy },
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
          <Table
            stacks
            label="Invitations"
            columns={columns}
            rows={rows}
            keyOf={({ id }) => id}
            empty="None is open."
          />
        )}
      </Loaded>
      {step === "asking" && (
        <FormDialog title="Invite people" submit="Create links" onSubmit={invite} onClose={close}>
          <Field label="Emails" hint="One a line, or pasted from a mail program. Each person gets a link of their own.">
            <TextArea name="emails" required minRows={3} maxRows={10} />
          </Field>
          <Field label="Role">
            <Select name="role">
              <option value="user">User</option>
              <option value="admin">Admin</option>
            </Select>
          </Field>
        </FormDialog>
      )}
      {typeof step === "object" && <Links results={step} onClose={close} />}
    </Section>
  );
}

function Links({ results, onClose }: { results: Result[]; onClose: () => void }): ReactNode {
  const made = results.filter(({ link }) => link);
  return (
    <Dialog
      wide
      title="Their links"
      lead="Whoever opens a link gets that account. They are shown only this once."
      onClose={onClose}
    >
      <ul className="mt-4 max-h-[50dvh] divide-y overflow-y-auto rounded-xl border text-sm">
        {results.map(({ email, link, message }) => (
          <li key={email} className="flex items-center gap-2 py-2 pr-2 pl-3">
            <div className="min-w-0 flex-1">
              <div className="font-medium">{email}</div>
              {link ? (
                <code className="select-all break-all text-muted text-xs">{link}</code>
              ) : (
                <ErrorNote>{message}</ErrorNote>
              )}
            </div>
            {link && <CopyButton label={`Copy the link of ${email}`} text={() => link} />}
          </li>
        ))}
      </ul>
      <div className="mt-4 flex items-center justify-end gap-2 text-muted text-sm">
        {made.length > 1 && (
          <span className="mr-auto flex items-center">
            <CopyButton label="Copy all" text={() => made.map(({ email, link }) => `${email}\t${link}`).join("\n")} />{" "}
            All, each with its email
          </span>
        )}
        <Button look="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
