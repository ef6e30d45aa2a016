import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AccountNotice } from "@/components/account/account-notice";
import { Shell } from "@/components/shell/shell";
import { pageUser } from "@/lib/auth/page-user";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { features } from "@/lib/features";

// The chat sets the title itself, once it knows the conversation's.
export const metadata: Metadata = { title: null };

export default async function ChatLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const user = await pageUser();
  const { notice } = await db().user.findUniqueOrThrow({ where: { id: user.id }, select: { notice: true } });
  const links = features().flatMap((feature) => feature.links?.(user) ?? []);
  const { id, name, email, role } = user;
  const recover = config().settings.HOLDFAST_RECOVERY ? user.recover : null;
  return (
    <Shell links={links} user={{ id, name, email, role, recover }}>
      {notice && <AccountNotice>{notice}</AccountNotice>}
      {children}
    </Shell>
  );
}
