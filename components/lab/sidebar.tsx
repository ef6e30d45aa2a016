import { ArrowLeft, Presentation } from "lucide-react";
import { type MouseEvent, type ReactNode, useEffect, useRef } from "react";
import { Logo } from "@/components/brand";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import type { LabScenario } from "@/lib/lab/scenarios";
import { Housekeeping } from "./housekeeping";
import { goTo } from "./place";
import { goToStop } from "./tour";

type Props = { scenarios: LabScenario[]; current: LabScenario; admin: boolean };

const open = (scenario: string): void => goTo({ scenario, run: null });

function follow(event: MouseEvent, scenario: string): void {
  if (event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  open(scenario);
}

/** A list of links beside the stage, and on a small screen a menu above it. */
export function Sidebar({ scenarios, current, admin }: Props): ReactNode {
  const groups = [...new Set(scenarios.map(({ group }) => group))].map((group) => ({
    group,
    members: scenarios.filter((scenario) => scenario.group === group),
  }));
  const list = useRef<HTMLElement>(null);
  useEffect(() => void list.current?.querySelector("[aria-current=page]")?.scrollIntoView({ block: "center" }), []);
  return (
    <aside className="flex shrink-0 flex-col max-lg:border-b lg:w-64 lg:border-r">
      <div className="flex h-14 shrink-0 items-center gap-2.5 px-4">
        <Logo className="size-6" />
        <span className="mr-auto font-semibold tracking-tight">Failure Lab</span>
        <a href="/" className="flex items-center gap-1 text-[13px] text-muted hover:text-ink">
          <ArrowLeft className="size-3.5" /> Chat
        </a>
      </div>
      <div className="flex gap-2 px-4 lg:px-3">
        <Select
          aria-label="Scenario"
          className="flex-1 lg:hidden"
          value={current.id}
          onChange={({ target }) => open(target.value)}
        >
          {groups.map(({ group, members }) => (
            <optgroup key={group} label={group}>
              {members.map(({ id, title }) => (
                <option key={id} value={id}>
                  {title}
                </option>
              ))}
            </optgroup>
          ))}
        </Select>
        <Button icon={Presentation} className="h-9! lg:flex-1" onClick={() => goToStop(0)}>
          Take the tour
        </Button>
      </div>
      <nav ref={list} aria-label="Scenarios" className="mt-2 flex-1 overflow-y-auto px-2 pb-3 max-lg:hidden">
        {groups.map(({ group, members }) => (
          <section key={group}>
            <h2 className="px-2.5 pt-3 pb-1 font-medium text-muted text-xs">{group}</h2>
            {members.map(({ id, title }) => (
              <a
                key={id}
                href={`/lab?scenario=${id}`}
                aria-current={id === current.id ? "page" : undefined}
                onClick={(event) => follow(event, id)}
                className="block truncate rounded-lg px-2.5 text-sm leading-7.5 transition hover:bg-wash aria-[current]:bg-wash aria-[current]:font-medium"
              >
                {title}
              </a>
            ))}
          </section>
        ))}
      </nav>
      <p className="px-4 py-2 text-[13px] text-muted lg:border-t">
        <b className="font-medium text-ink">Try your own app.</b> Run <code>holdfast faults</code>, and give your app
        the address and a model that it prints.
      </p>
      <Housekeeping scenarios={scenarios} admin={admin} />
    </aside>
  );
}
