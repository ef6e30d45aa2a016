import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { adminTabs } from "@/components/features";
import { TabbedPage } from "@/components/shell/tabbed-page";
import { pageUser } from "@/lib/auth/page-user";

export const metadata: Metadata = { title: "Administration" };

const tabs = {
  "/admin": "Reliability",
  "/admin/usage": "Usage",
  "/admin/people": "People",
  "/admin/groups": "Groups",
  ...adminTabs,
  "/admin/models": "Models and tools",
  "/admin/audit": "Audit",
};

/** This check is a courtesy. The pages hold no data, and the routes that they call make their own. */
export default async function AdminLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  if ((await pageUser()).role !== "admin") notFound();
  return (
    <TabbedPage title="Administration" tabs={tabs}>
      {children}
    </TabbedPage>
  );
}
