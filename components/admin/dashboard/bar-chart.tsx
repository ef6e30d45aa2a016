// biome-ignore-all lint/suspicious/noArrayIndexKey: a bar is its place, and a label repeats when the clocks go back
import { type KeyboardEvent, type ReactNode, useState } from "react";

/** `colour` is a background class. */
export type Series = { name: string; colour: string };
export type Bar = { label: string; values: number[]; note?: string; open?: () => void };

type Props = {
  title: string;
  lead?: string;
  series: Series[];
  bars: Bar[];
  format: (value: number) => string;
  /** For the axis, where there is less room. */
  formatShort?: (value: number) => string;
  /** The top of an axis that has next to nothing on it. */
  least?: number;
};

const totalOf = ({ values }: Bar): number => values.reduce((sum, value) => sum + value, 0);

/** A round number at or above `value`, whose half is round too. */
function roundUp(value: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(value));
  return magnitude * ([1, 2, 4, 6, 8].find((step) => step * magnitude >= value) ?? 10);
}

/** Stacked bars. The chart is one stop for Tab; the arrow keys move along it, and Enter opens a bar's attempts. */
export function BarChart({ title, lead, series, bars, format, formatShort = format, least = 2 }: Props): ReactNode {
  const [shown, show] = useState<number>();
  const top = roundUp(Math.max(least, ...bars.map(totalOf)));
  const every = Math.ceil(bars.length / 4);
  const active = bars[shown ?? -1];
  const describe = ({ label, values, note }: Bar): string => {
    const parts = series.map(({ name }, index) => `${name} ${format(values[index] ?? 0)}`);
    return `${label}: ${[...parts, ...(note ? [note] : [])].join(", ")}`;
  };
  const move = ({ key, currentTarget }: KeyboardEvent, from: number): void => {
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: bars.length - 1 }[key];
    currentTarget.parentElement?.querySelectorAll("button")[to ?? -1]?.focus();
  };

  return (
    <figure aria-label={title} className="flex min-w-0 flex-col gap-5 rounded-xl border p-4">
      <figcaption className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
        <div>
          <h3 className="font-medium text-sm">{title}</h3>
          {lead && <p className="mt-0.5 text-muted text-xs">{lead}</p>}
        </div>
        {series.length > 1 && (
          <div className="flex flex-wrap gap-x-4 gap-y-1 text-muted text-xs">
            {series.map((one) => (
              <Key key={one.name} {...one} />
            ))}
          </div>
        )}
      </figcaption>
      <div className="mt-auto grid grid-cols-[auto_minmax(0,1fr)] gap-x-2 text-[11px] text-muted tabular-nums">
        <div aria-hidden className="-my-2 flex min-w-8 flex-col justify-between text-right leading-4">
          {[top, top / 2, 0].map((value) => (
            <span key={value}>{formatShort(value)}</span>
          ))}
        </div>
        <div className="relative flex h-36 border-t border-b before:absolute before:inset-x-0 before:top-1/2 before:border-line before:border-t">
          {bars.map((bar, index) => (
            <button
              key={index}
              type="button"
              aria-label={describe(bar)}
              tabIndex={index === (active ? shown : bars.length - 1) ? 0 : -1}
              onClick={bar.open}
              onKeyDown={(event) => move(event, index)}
              onFocus={() => show(index)}
              onBlur={() => show(undefined)}
              onMouseEnter={() => show(index)}
              onMouseLeave={() => show(undefined)}
              className={`relative flex min-w-0 flex-1 flex-col-reverse items-center rounded-t-sm outline-offset-0 hover:bg-ink/5 ${bar.open ? "" : "cursor-default"}`}
            >
              {series.map(({ name, colour }, place) => {
                const value = bar.values[place] ?? 0;
                const style = { height: `${(100 * value) / top}%` };
                const look = `min-h-px w-3/4 max-w-10 last:rounded-t-[3px] ${colour}`;
                return value > 0 && <span key={name} style={style} className={look} />;
              })}
            </button>
          ))}
          {active && (
            <div
              aria-hidden
              className={`pointer-events-none absolute top-1 z-10 flex flex-col gap-1 rounded-lg border bg-raised px-3 py-2 text-xs shadow-lg ${(shown ?? 0) < bars.length / 2 ? "right-0" : "left-0"}`}
            >
              <span className="font-medium text-ink">{active.label}</span>
              {series.map((one, place) => (
                <Key key={one.name} {...one} value={format(active.values[place] ?? 0)} />
              ))}
              {active.note}
            </div>
          )}
        </div>
        <div aria-hidden className="col-start-2 mt-1.5 flex">
          {bars.map(({ label }, index) => (
            <span key={index} className="flex min-w-0 flex-1 justify-center whitespace-nowrap">
              {(bars.length - 1 - index) % every === 0 && label}
            </span>
          ))}
        </div>
      </div>
    </figure>
  );
}

function Key({ name, colour, value }: Series & { value?: string }): ReactNode {
  return (
    <span className="flex items-center gap-1.5">
      <span className={`size-2 rounded-xs ${colour}`} />
      {name}
      {value && <span className="ml-auto pl-3 text-ink">{value}</span>}
    </span>
  );
}
