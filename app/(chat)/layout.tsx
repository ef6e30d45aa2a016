import type { Metadata } from "next";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Shell } from "@/components/shell/shell";
import { currentUser } from "@/lib/auth/session";
import { config } from "@/lib/config";
import { features } from "@/lib/features";

// The chat sets the title itself, once it knows the conversation's.
export const metadata: Metadata = { title: null };

export default async function ChatLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const user = await currentUser(await headers());
  if (!user) redirect("/sign-in");
  const links = features().flatMap((feature) => feature.links?.(user) ?? []);
  const { id, name, email, role } = user;
  const recover = config().settings.HOLDFAST_RECOVERY ? user.recover : null;
  return (
    <Shell links={links} user={{ id, name, email, role, recover }}>
      {children}
    </Shell>
  );
}
