import { Zap } from "lucide-react";
import { type PointerEvent, type ReactNode, useState } from "react";
import type { Step, Wire } from "@/lib/lab/schemas";

const layers = { bytes: "Bytes", frames: "Frames", events: "Events" };
const events: Record<NonNullable<Step["event"]>, { label: string; fill: string; back: string }> = {
  text: { label: "a word", fill: "fill-accent", back: "bg-accent" },
  other: { label: "reasoning or bookkeeping", fill: "fill-accent/30", back: "bg-accent/30" },
  end: { label: "the model's own ending", fill: "fill-ink", back: "bg-ink" },
  rejected: { label: "rejected", fill: "fill-danger", back: "bg-danger" },
  ignored: { label: "not used", fill: "fill-line", back: "bg-line" },
};
/** Room for a whole simulated answer, so that the marks stay put as they come and a cut shows as a gap. */
const minColumns = 120;

/** One column for each chunk of bytes. Each layer has its own ways to end, which stand at its right. */
export function Timeline({ wire, brief }: { wire?: Wire; brief: boolean }): ReactNode {
  const { steps = [], faultAt = null, endings } = wire ?? {};
  const [pointed, setPointed] = useState(-1);
  const columns = Math.max(minColumns, steps.length + 1);
  const step = steps[pointed];
  const point = ({ clientX, currentTarget }: PointerEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    setPointed(Math.floor(((clientX - left) / width) * columns));
  };
  return (
    <div className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-2 text-xs sm:grid-cols-[auto_1fr_11.5rem]">
      <div aria-hidden="true" className="text-muted leading-6">
        {Object.values(layers).map((name) => (
          <div key={name}>{name}</div>
        ))}
      </div>
      <div className="relative h-18" onPointerMove={point} onPointerLeave={() => setPointed(-1)}>
        <svg
          role="img"
          aria-label={`${steps.length} chunks of bytes`}
          viewBox={`0 0 ${columns} 72`}
          preserveAspectRatio="none"
          className="size-full"
        >
          {[21, 45, 69].map((y) => (
            <rect key={y} y={y} width={columns} height={1} className="fill-line" />
          ))}
          {steps.map((step, x) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: steps are only ever appended
            <Column key={x} x={x} step={step} />
          ))}
          {step && <rect x={pointed} width={1} height={72} className="fill-ink/15" />}
        </svg>
        {faultAt !== null && (
          <div
            data-testid="fault"
            className="absolute inset-y-0 -ml-px border-danger border-l-2"
            style={{ left: `${(faultAt / columns) * 100}%` }}
          >
            <span className="flex items-center gap-1 rounded-r-md bg-danger px-1.5 font-semibold text-canvas leading-5">
              <Zap className="size-3 fill-current" /> Fault
            </span>
          </div>
        )}
      </div>
      <dl data-testid="endings" className="font-medium leading-6 max-sm:col-span-2">
        {Object.entries(layers).map(([layer, name]) => (
          <div key={layer} className="flex gap-2">
            <dt className="font-normal text-muted max-sm:w-13 sm:sr-only">{name}</dt>
            <dd className="h-6 truncate">{endings?.[layer as keyof typeof layers]}</dd>
          </div>
        ))}
      </dl>
      {!brief && (
        <p className="col-span-full flex min-h-4 flex-wrap gap-x-4 text-muted">
          {step ? (
            <span className="w-0 flex-1 truncate font-mono">
              {step.bytes} bytes · {step.frame ?? "no whole frame"} · {step.sample.replace(/^event: .*\n/, "")}
            </span>
          ) : (
            Object.values(events).map(({ label, back }) => (
              <span key={label} className="flex items-center gap-1.5">
                <span className={`size-2 rounded-xs ${back}`} /> {label}
              </span>
            ))
          )}
        </p>
      )}
    </div>
  );
}

function Column({ x, step: { bytes, frame, event } }: { x: number; step: Step }): ReactNode {
  const height = Math.min(19, 1 + Math.sqrt(bytes) * 0.7);
  const place = { x: x + 0.14, width: 0.72 };
  return (
    <>
      <rect {...place} y={21 - height} height={height} className="fill-muted/50" />
      {frame && <rect {...place} y={31} height={14} className="fill-code-name/60" />}
      {event && <rect {...place} y={53} height={16} className={events[event].fill} />}
    </>
  );
}
