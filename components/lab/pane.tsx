import type { ReactNode } from "react";
import { useFollowBottom } from "@/components/chat/use-follow-bottom";
import type { LabScenario } from "@/lib/lab/scenarios";
import type { ClientKind, Run } from "@/lib/lab/schemas";

export type PaneProps = { scenario: LabScenario; run?: Run; kind: ClientKind; refresh: () => void };

type Props = {
  name: string;
  logo: ReactNode;
  rule: string;
  question: string;
  options?: ReactNode;
  verdict: ReactNode;
  children: ReactNode;
};

/** The frame that both sides share, so that nothing differs but what the clients do. */
export function Pane({ name, logo, rule, question, options, verdict, children }: Props): ReactNode {
  const { scroller } = useFollowBottom();
  return (
    <section
      aria-label={name}
      className="row-span-3 grid min-w-0 grid-cols-1 grid-rows-subgrid gap-0 overflow-hidden rounded-2xl border bg-canvas shadow-xs"
    >
      <header className="border-b px-5 py-2.5">
        <div className="flex min-h-8 flex-wrap items-center gap-x-2.5 gap-y-1">
          {logo}
          <h2 className="mr-auto font-semibold text-lg tracking-tight">{name}</h2>
          {options}
        </div>
        <p className="text-[13px] text-muted max-sm:mt-1">{rule}</p>
      </header>
      <div ref={scroller} className="overflow-y-auto max-md:h-80 md:[contain:size]">
        <div className="flex flex-col gap-3 px-5 py-3.5">
          <p className="max-w-[85%] self-end rounded-3xl bg-wash px-4 py-1.5">{question}</p>
          {children}
        </div>
      </div>
      {verdict}
    </section>
  );
}
