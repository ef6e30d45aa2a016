import { CircleAlert, CircleCheck, CircleDashed } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Note } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";
import type { Health } from "@/lib/auth/schemas";
import { request } from "@/lib/client";

export function HealthNote({ health }: { health: Health | null }): ReactNode {
  if (!health) return <Note icon={CircleDashed}>Not checked</Note>;
  return (
    <Note
      role="status"
      icon={health.ok ? CircleCheck : CircleAlert}
      tone={health.ok ? "good" : "danger"}
      title={health.ok ? "Up" : "Failing"}
    >
      {health.message}
    </Note>
  );
}

/** A real check costs a few tokens, so it waits to be asked for. */
export function ProviderHealth({ provider, health }: { provider: string; health: Health | null }): ReactNode {
  const task = useTask();
  const [checked, setChecked] = useState<Health>();
  const check = (): Promise<void> =>
    request<Health>("/api/admin/check-provider", { body: { provider } }).then(setChecked);
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <HealthNote health={task.error ? { ok: false, message: task.error } : (checked ?? health)} />
      <Button aria-label={`Check ${provider}`} disabled={task.busy} onClick={() => task.run(check)}>
        {task.busy ? "Checking…" : "Check"}
      </Button>
    </div>
  );
}
