import type { Metadata } from "next";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Shell } from "@/components/shell/shell";
import { currentUser } from "@/lib/auth/session";
import { features } from "@/lib/features";

// The chat sets the title itself, once it knows the conversation's.
export const metadata: Metadata = { title: null };

export default async function ChatLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const user = await currentUser(await headers());
  if (!user) redirect("/sign-in");
  const links = features().flatMap((feature) => feature.links?.() ?? []);
  return (
    <Shell links={links} user={{ id: user.id, name: user.name, email: user.email, role: user.role }}>
      {children}
    </Shell>
  );
}
