"use client";

import { Check } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { Note } from "@/components/ui/note";
import { Section } from "@/components/ui/section";
import type { Account } from "@/lib/auth/schemas";
import { request } from "@/lib/client";

export function Profile(): ReactNode {
  const account = useSWR<Account, Error>("/api/account");
  const router = useRouter();
  const [step, setStep] = useState<"name" | "password" | "password changed">();
  const close = (): void => setStep(undefined);
  const rename = async (body: object): Promise<void> => {
    await request("/api/auth/update-user", { body });
    await account.mutate();
    // The sidebar has the name from the server.
    router.refresh();
    close();
  };
  const changePassword = async (fields: object): Promise<void> => {
    await request("/api/auth/change-password", { body: { ...fields, revokeOtherSessions: true } });
    setStep("password changed");
  };
  return (
    <Section title="Your account">
      <Loaded from={account}>
        {({ name, email, role, hasPassword }) => (
          <div className="flex flex-wrap items-center gap-2 rounded-xl border p-4 text-sm">
            <div className="wrap-anywhere min-w-0 grow basis-56">
              <div className="flex items-center gap-2 font-medium">
                <bdi>{name}</bdi> {role === "admin" && <Badge>Admin</Badge>}
              </div>
              <div className="text-muted">{hasPassword ? email : `${email}, through single sign-on`}</div>
            </div>
            <Button onClick={() => setStep("name")}>Change name</Button>
            {hasPassword && <Button onClick={() => setStep("password")}>Change password</Button>}
          </div>
        )}
      </Loaded>
      {step === "password changed" && <Note role="status" icon={Check} tone="good" title="Password changed" />}
      {step === "name" && (
        <FormDialog title="Change your name" submit="Save" onSubmit={rename} onClose={close}>
          <Field label="Name">
            <Input name="name" required maxLength={100} defaultValue={account.data?.name} autoComplete="name" />
          </Field>
        </FormDialog>
      )}
      {step === "password" && (
        <FormDialog
          title="Change your password"
          lead="You will be signed out everywhere else."
          submit="Save"
          onSubmit={changePassword}
          onClose={close}
        >
          <Field label="Current password">
            <Input name="currentPassword" type="password" required autoComplete="current-password" />
          </Field>
          <Field label="New password" hint="At least 8 characters.">
            <Input name="newPassword" type="password" required minLength={8} autoComplete="new-password" />
          </Field>
        </FormDialog>
      )}
    </Section>
  );
}
