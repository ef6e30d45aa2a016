import type { Metadata } from "next";
import type { ReactNode } from "react";
import { TabbedPage } from "@/components/shell/tabbed-page";

export const metadata: Metadata = { title: "Settings" };

const tabs = { "/settings": "Instructions", "/settings/account": "Account", "/settings/data": "Import and export" };

export default function SettingsLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <TabbedPage title="Settings" tabs={tabs}>
      {children}
    </TabbedPage>
  );
}
