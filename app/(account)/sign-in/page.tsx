import type { Metadata } from "next";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { AccountForm, Field } from "@/components/account/account-form";
import { brand } from "@/components/brand";
import { Notice } from "@/components/ui/notice";
import { currentUser } from "@/lib/auth/session";
import { needsSetup } from "@/lib/auth/setup";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage(): Promise<ReactNode> {
  if (await currentUser(await headers())) redirect("/");
  if (await needsSetup()) redirect("/setup");
  return (
    <Notice title={`Sign in to ${brand.name}`} lead={brand.tagline}>
      <AccountForm path="/api/auth/sign-in/email" submit="Sign in">
        <Field label="Email" name="email" type="email" autoComplete="username" />
        <Field label="Password" name="password" type="password" autoComplete="current-password" />
      </AccountForm>
    </Notice>
  );
}
