import type { ReactNode } from "react";

type Props<T extends string> = { label: string; options: Record<T, string>; value: T; onChange: (value: T) => void };

export function Segmented<T extends string>({ label, options, value, onChange }: Props<T>): ReactNode {
  return (
    <fieldset aria-label={label} className="flex shrink-0 rounded-lg bg-wash p-0.5 font-medium text-xs">
      {(Object.keys(options) as T[]).map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
          className="h-6.5 rounded-md px-2.5 text-muted transition hover:text-ink aria-pressed:bg-raised aria-pressed:text-ink aria-pressed:shadow-sm aria-pressed:ring aria-pressed:ring-muted/30"
        >
          {options[option]}
        </button>
      ))}
    </fieldset>
  );
}
