"use client";

import { KeyRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Note } from "@/components/ui/note";
import { request } from "@/lib/client";

/** Should the request that dismisses it fail, it is shown again on the next visit. */
export function AccountNotice({ children }: { children: string }): ReactNode {
  const [read, setRead] = useState(false);
  const dismiss = (): void => {
    setRead(true);
    request("/api/account", { body: { notice: null } }).catch(() => {});
  };
  if (read) return null;
  return (
    <div className="flex items-center justify-between gap-3 border-b bg-panel px-4 py-2">
      <Note role="status" icon={KeyRound} tone="caution">
        {children}
      </Note>
      <Button onClick={dismiss}>Got it</Button>
    </div>
  );
}
