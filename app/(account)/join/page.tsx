import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AccountField, AccountForm, NewPasswordField } from "@/components/account/account-form";
import { SignOn } from "@/components/account/sign-on";
import { brand } from "@/components/brand";
import { Notice } from "@/components/ui/notice";
import { findInvitation } from "@/lib/auth/invitations";
import { appUrl } from "@/lib/auth/origin";
import { config } from "@/lib/config";

export const metadata: Metadata = { title: "Join" };

type Props = { searchParams: Promise<{ token?: string | string[] }> };

export default async function JoinPage({ searchParams }: Props): Promise<ReactNode> {
  const token = String((await searchParams).token);
  const invitation = await findInvitation(token);
  if (!invitation) {
    return (
      <Notice
        title="This invitation is no longer open"
        lead="It is used, revoked or expired. If you have used it, sign in. If not, ask for a new one."
      >
        <a
          href="/sign-in"
          className="mt-6 inline-flex h-11 items-center rounded-lg bg-accent px-5 font-medium text-on-accent text-sm"
        >
          Sign in
        </a>
      </Notice>
    );
  }
  return (
    <Notice title={`Join ${brand.name}`} lead={`${invitation.invitedBy.name} has invited you.`}>
      {config().settings.HOLDFAST_OIDC_ISSUER && (
        <>
          <SignOn appUrl={appUrl()} />
          <p className="mt-6 -mb-3 text-muted text-sm">or with a password</p>
        </>
      )}
      <AccountForm path="/api/account/join" submit="Create account">
        <input type="hidden" name="token" value={token} />
        <AccountField label="Email" value={invitation.email} autoComplete="username" readOnly />
        <AccountField label="Name" name="name" autoComplete="name" />
        <NewPasswordField />
      </AccountForm>
    </Notice>
  );
}
