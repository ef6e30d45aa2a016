import { FlaskConical } from "lucide-react";
import type { SidebarLink } from "@/components/shell/sidebar";
import { config } from "@/lib/config";

export function labLinks(): SidebarLink[] {
  if (!config().settings.HOLDFAST_LAB) return [];
  return [{ href: "/lab", label: "Failure Lab", icon: <FlaskConical className="size-4" /> }];
}
