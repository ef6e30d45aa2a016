import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { ModelList } from "@/lib/protocol/conversation";

type Listed = ModelList["models"][number];

export function ModelName({ name, label, simulated }: Listed): ReactNode {
  return (
    <>
      <span className="truncate">{label ?? name}</span> {simulated && <Badge>Simulated</Badge>}
    </>
  );
}

export function ModelEntry(model: Listed): ReactNode {
  return (
    <span className="flex min-w-0 flex-col">
      <span className="flex items-center gap-2">
        <ModelName {...model} />
      </span>
      {model.description && <span className="text-muted text-xs">{model.description}</span>}
    </span>
  );
}
