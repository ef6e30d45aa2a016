import { CircleAlert, LoaderCircle, type LucideIcon } from "lucide-react";
import { Children, type ComponentProps, type ReactNode } from "react";

const tones = { plain: "", caution: "text-caution", danger: "text-danger", good: "text-accent" };

export type Tone = keyof typeof tones;

type Props = ComponentProps<"div"> & { icon: LucideIcon; tone?: Tone; title?: string };

/** A small, quiet line. The icon and the words carry the meaning, and the colour only repeats it. */
export function Note({ icon: Icon, tone = "plain", title, children, className, ...rest }: Props): ReactNode {
  return (
    <div className={`flex gap-2 text-[13px] text-muted leading-5 ${className ?? ""}`} {...rest}>
      <Icon className={`mt-[3px] size-3.5 shrink-0 ${tones[tone]} ${Icon === LoaderCircle ? "animate-spin" : ""}`} />
      <div className="wrap-anywhere min-w-0">
        {title && <span className={`font-medium ${tones[tone] || "text-ink"}`}>{title}</span>}
        {title && Children.toArray(children).length > 0 && " · "}
        {children}
      </div>
    </div>
  );
}

export function ErrorNote({ children, className }: { children: ReactNode; className?: string }): ReactNode {
  return (
    <Note role="alert" icon={CircleAlert} tone="danger" className={className}>
      <span className="text-danger">{children}</span>
    </Note>
  );
}
