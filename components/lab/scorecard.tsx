import { CircleCheck, CircleEqual, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { brand } from "@/components/brand";
import type { Finding, Run, Side, Verdict } from "@/lib/lab/schemas";
import { clients } from "./clients";

const grades = {
  wrong: { icon: CircleX, look: "lab-band [--band:var(--color-danger)]" },
  better: { icon: CircleCheck, look: "lab-band [--band:var(--color-accent)]" },
  equal: { icon: CircleEqual, look: "bg-wash" },
};

const truthfulness: Record<Finding["claimIs"], string> = {
  true: "truthfully",
  lucky: "a lucky guess",
  falsely_finished: "falsely",
  falsely_broken: "though it finished",
};

type Props = { run?: Run; side: Side; judgement?: Verdict["typical"] };

/** One side's verdict. It is as tall while it waits, so that nothing moves when it comes. */
export function Scorecard({ run, side, judgement }: Props): ReactNode {
  const finding = run?.findings?.[side];
  const invoices = run?.invoices[side] ?? [];
  const grade = judgement && grades[judgement.grade];
  const name = side === "holdfast" ? brand.name : `The ${clients[side].name.toLowerCase()}`;
  const billed = Object.values(run?.invoices ?? {}).some(({ length }) => length > 0);
  return (
    <footer aria-live="polite" className={`border-t transition-colors duration-500 ${grade?.look ?? "text-muted"}`}>
      <div className="flex h-full min-h-25 flex-col justify-between gap-1.5 px-5 pt-3.5 pb-3">
        {grade ? (
          <p
            data-testid="verdict"
            className="lab-entrance flex items-center gap-2.5 font-semibold text-xl leading-6 tracking-tight"
          >
            <grade.icon className="size-6 shrink-0" />
            {judgement.grade === "equal" ? judgement.words : `${name} ${judgement.words}`}
          </p>
        ) : (
          <p className="min-h-6 text-[15px] leading-6">{waiting(run)}</p>
        )}
        <dl className="flex flex-wrap gap-x-7 gap-y-1 tabular-nums">
          <Figure name={finding?.altered ? "Text" : "Characters lost"}>
            {finding?.altered ? "Altered" : finding?.lost}
          </Figure>
          <Figure name={billed || finding?.recovered ? "Status at the break" : "Status claimed"}>
            {finding && `“${finding.claim}”, ${truthfulness[finding.claimIs]}`}
          </Figure>
          {Boolean(finding?.missed) && <Figure name="Never shown">{finding?.missed}</Figure>}
          {billed && (
            <Figure name="Invoices in the database">
              <span className="flex flex-wrap items-center gap-1.5">
                <span className="mr-1">{invoices.length}</span>
                {invoices.map(({ number, customer, amount }) => (
                  <span
                    key={number}
                    title={`No. ${number}, for ${customer}`}
                    className="lab-entrance rounded border border-current px-1.5 text-[13px] leading-5"
                  >
                    ${amount.toLocaleString("en")}
                  </span>
                ))}
              </span>
            </Figure>
          )}
        </dl>
      </div>
    </footer>
  );
}

function waiting(run?: Run): string {
  if (!run) return "The verdict will stand here.";
  // The narration lies over this line.
  if (run.playing && run.narration) return "";
  return run.playing ? "The verdict comes when the run ends." : "This run was interrupted. Run it again.";
}

function Figure({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt className="text-xs">{name}</dt>
      <dd className="font-semibold text-[15px]">{children ?? "–"}</dd>
    </div>
  );
}
