import type { Metadata } from "next";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { AccountField, AccountForm } from "@/components/account/account-form";
import { SignOn } from "@/components/account/sign-on";
import { brand } from "@/components/brand";
import { Notice } from "@/components/ui/notice";
import { appUrl } from "@/lib/auth/origin";
import { takesPasswords } from "@/lib/auth/passwords";
import { currentUser } from "@/lib/auth/session";
import { needsSetup } from "@/lib/auth/setup";
import { config } from "@/lib/config";
import { pageOfThisSite } from "@/lib/protocol/sign-in";

export const metadata: Metadata = { title: "Sign in" };

type Props = { searchParams: Promise<{ error?: string; next?: string; ended?: string }> };

export default async function SignInPage({ searchParams }: Props): Promise<ReactNode> {
  const { error, ended, ...query } = await searchParams;
  const next = pageOfThisSite(query.next);
  if (await currentUser(await headers())) redirect(next);
  const hasSignOn = Boolean(config().settings.HOLDFAST_OIDC_ISSUER);
  if (!hasSignOn && (await needsSetup())) redirect("/setup");
  return (
    <Notice
      title={`Sign in to ${brand.name}`}
      lead={ended ? "Your sign-in has ended. Your conversations are saved." : brand.tagline}
    >
      {hasSignOn && <SignOn appUrl={appUrl()} next={next} error={error} />}
      {hasSignOn && takesPasswords() && <p className="mt-6 -mb-3 text-muted text-sm">or with a password</p>}
      {takesPasswords() && (
        <AccountForm path="/api/auth/sign-in/email" next={next} submit="Sign in">
          <AccountField label="Email" name="email" type="email" autoComplete="username" />
          <AccountField label="Password" name="password" type="password" autoComplete="current-password" />
        </AccountForm>
      )}
    </Notice>
  );
}
