import type { ComponentProps, ReactNode } from "react";
import GrowingTextArea from "react-textarea-autosize";

const control = "min-w-0 rounded-lg pointer-coarse:min-h-11 border bg-raised px-3 font-normal text-base md:text-sm";

/** A label above the control that it wraps. */
export function Field({ label, hint, children }: { label: string; hint?: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label className="flex min-w-0 flex-col gap-1.5 text-left font-medium text-sm">
      {label}
      {children}
      {hint && <span className="font-normal text-muted text-xs">{hint}</span>}
    </label>
  );
}

export function Input({ className = "", ...rest }: ComponentProps<"input">): ReactNode {
  return <input className={`h-9 ${control} ${className}`} {...rest} />;
}

export function Select({ className = "", ...rest }: ComponentProps<"select">): ReactNode {
  return <select className={`h-9 ${control} ${className}`} {...rest} />;
}

export function TextArea({ className = "", ...rest }: ComponentProps<typeof GrowingTextArea>): ReactNode {
  return <GrowingTextArea dir="auto" rows={rest.minRows} className={`py-2 ${control} ${className}`} {...rest} />;
}

export function Checkbox({ hint, children, ...rest }: ComponentProps<"input"> & { hint?: string }): ReactNode {
  return (
    <div>
      <label className="flex pointer-coarse:min-h-11 items-center gap-2 text-sm">
        <input type="checkbox" className="size-4 shrink-0 accent-accent" {...rest} /> {children}
      </label>
      {hint && <p className="mt-0.5 pl-6 text-muted text-xs">{hint}</p>}
    </div>
  );
}
