import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

const looks = {
  primary: "bg-accent text-on-accent hover:opacity-90",
  outline: "border bg-raised text-ink hover:bg-wash",
  ghost: "text-muted hover:bg-wash hover:text-ink",
};
const sizes = { small: "h-8 px-3 text-[13px]", large: "h-10 px-4 text-sm", icon: "size-8" };

type Props = ComponentProps<"button"> & { look?: keyof typeof looks; size?: keyof typeof sizes; icon?: LucideIcon };

export function Button({
  look = "outline",
  size = "small",
  icon: Icon,
  className,
  children,
  ...rest
}: Props): ReactNode {
  return (
    <button
      type="button"
      className={`inline-flex shrink-0 items-center justify-center gap-1.5 rounded-lg font-medium transition pointer-coarse:min-h-11 pointer-coarse:min-w-11 disabled:opacity-40 ${looks[look]} ${sizes[size]} ${className ?? ""}`}
      {...rest}
    >
      {Icon && <Icon className={size === "icon" ? "size-4" : "size-3.5"} />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: Props & { label: string; icon: LucideIcon }): ReactNode {
  return <Button look="ghost" size="icon" aria-label={label} title={label} {...rest} />;
}
