import { CirclePause, Clock } from "lucide-react";
import type { ReactNode } from "react";
import { Note } from "@/components/ui/note";
import type { Suspension } from "@/lib/auth/schemas";
import { dayOf } from "./dates";

export function SuspensionNote({ at, renewUrl }: Suspension): ReactNode {
  const renew = (
    <a href={renewUrl} className="whitespace-nowrap font-medium text-ink underline underline-offset-2">
      Renew now
    </a>
  );
  return new Date(at) > new Date() ? (
    <Note icon={Clock}>
      Your keys will be suspended on {dayOf(at)} unless you use single sign-on before then. {renew}
    </Note>
  ) : (
    <Note icon={CirclePause} tone="caution" title={`Suspended since ${dayOf(at)}`}>
      Your keys work again once you use single sign-on. {renew}
    </Note>
  );
}
