import { Check, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";

const row =
  "flex min-h-9 cursor-pointer select-none items-center gap-2.5 rounded-lg px-2.5 py-1.5 outline-none data-highlighted:bg-wash data-disabled:opacity-40";

export function Menu({ trigger, children }: { trigger: ReactNode; children: ReactNode }): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="start"
          sideOffset={6}
          collisionPadding={8}
          className="z-50 max-h-[min(28rem,var(--radix-popper-available-height))] min-w-56 max-w-[min(24rem,92vw)] overflow-y-auto rounded-xl border bg-raised p-1.5 text-sm shadow-lg outline-none"
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function MenuItem({
  icon: Icon,
  children,
  ...rest
}: DropdownMenu.DropdownMenuItemProps & { icon: LucideIcon }): ReactNode {
  return (
    <DropdownMenu.Item className={row} {...rest}>
      <Icon className="size-4 text-muted" /> {children}
    </DropdownMenu.Item>
  );
}

type ChoicesProps = {
  label: string;
  value: string | undefined;
  choices: { value: string; label: ReactNode }[];
  onChange: (value: string) => void;
};

export function MenuChoices({ label, value, choices, onChange }: ChoicesProps): ReactNode {
  return (
    <DropdownMenu.RadioGroup aria-label={label} value={value} onValueChange={onChange}>
      <DropdownMenu.Label className="px-2.5 pt-1.5 pb-1 font-medium text-muted text-xs">{label}</DropdownMenu.Label>
      {choices.map((choice) => (
        <DropdownMenu.RadioItem key={choice.value} value={choice.value} className={row}>
          {choice.label}
          <DropdownMenu.ItemIndicator className="ml-auto pl-3">
            <Check className="size-4 text-accent" />
          </DropdownMenu.ItemIndicator>
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}

export function MenuSeparator(): ReactNode {
  return <DropdownMenu.Separator className="my-1.5 h-px bg-line" />;
}
