import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { AccountField, AccountForm, NewPasswordField } from "@/components/account/account-form";
import { brand } from "@/components/brand";
import { Notice } from "@/components/ui/notice";
import { needsSetup } from "@/lib/auth/setup";

export const metadata: Metadata = { title: "Set up" };

export default async function SetupPage({
  searchParams,
}: {
  searchParams: Promise<{ token?: string }>;
}): Promise<ReactNode> {
  const { token } = await searchParams;
  if (!(await needsSetup())) redirect("/sign-in");
  if (!token) {
    const lead = `There is no account yet. The link that creates the first one is printed in the terminal that started ${brand.name}.`;
    return <Notice title="Open your set-up link" lead={lead} />;
  }
  return (
    <Notice title={`Welcome to ${brand.name}`} lead="Create the first account. It will be the admin.">
      <AccountForm path="/api/setup" submit="Create account">
        <input type="hidden" name="token" value={token} />
        <AccountField label="Name" name="name" autoComplete="name" />
        <AccountField label="Email" name="email" type="email" autoComplete="username" />
        <NewPasswordField />
      </AccountForm>
    </Notice>
  );
}
