import type { Metadata } from "next";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { labLinks } from "@/components/lab/links";
import { Shell } from "@/components/shell/shell";
import { currentUser } from "@/lib/auth/session";

// The chat sets the title itself, once it knows the conversation's.
export const metadata: Metadata = { title: null };

export default async function ChatLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const user = await currentUser(await headers());
  if (!user) redirect("/sign-in");
  return (
    <Shell links={labLinks()} user={{ id: user.id, name: user.name, email: user.email, role: user.role }}>
      {children}
    </Shell>
  );
}
