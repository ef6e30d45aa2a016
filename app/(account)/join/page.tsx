import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AccountField, AccountForm, NewPasswordField } from "@/components/account/account-form";
import { brand } from "@/components/brand";
import { Notice } from "@/components/ui/notice";
import { findInvitation } from "@/lib/auth/invitations";

export const metadata: Metadata = { title: "Join" };

type Props = { searchParams: Promise<{ token?: string | string[] }> };

export default async function JoinPage({ searchParams }: Props): Promise<ReactNode> {
  const token = String((await searchParams).token);
  const invitation = await findInvitation(token);
  if (!invitation) {
    return (
      <Notice title="This invitation is no longer open" lead="It is used, revoked or expired. Ask for a new one." />
    );
  }
  return (
    <Notice title={`Join ${brand.name}`} lead="You have been invited. Give your name and choose a password.">
      <AccountForm path="/api/account/join" submit="Create account">
        <input type="hidden" name="token" value={token} />
        <AccountField label="Email" value={invitation.email} autoComplete="username" readOnly />
        <AccountField label="Name" name="name" autoComplete="name" />
        <NewPasswordField />
      </AccountForm>
    </Notice>
  );
}
