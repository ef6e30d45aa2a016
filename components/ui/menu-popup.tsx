import * as Radix from "@radix-ui/react-dropdown-menu";
import { Check, type LucideIcon } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import { createPortal } from "react-dom";

const row =
  "flex min-h-9 cursor-pointer items-center gap-2.5 rounded-lg px-2.5 py-1.5 outline-none pointer-coarse:min-h-11 data-highlighted:bg-wash";

type Props = { opener: HTMLElement; onClose: () => void; children: ReactNode };

/** An open menu. The button that opened it is not Radix's own, so an invisible one stands in its place. */
export function Popup({ opener, onClose, children }: Props): ReactNode {
  const [{ top, left, width, height }] = useState(() => opener.getBoundingClientRect());
  const focusChosen = useCallback((menu: HTMLElement | null) => {
    (
      menu?.querySelector<HTMLElement>("[aria-checked=true]") ?? menu?.querySelector<HTMLElement>("[role^=menuitem]")
    )?.focus({ preventScroll: true });
  }, []);
  return createPortal(
    <Radix.Root open modal={false} onOpenChange={onClose}>
      <Radix.Trigger className="invisible fixed" style={{ top, left, width, height }} />
      <Radix.Content
        ref={focusChosen}
        loop
        aria-labelledby={opener.id}
        align="start"
        sideOffset={6}
        collisionPadding={8}
        onInteractOutside={(event) => opener.contains(event.target as Node) && event.preventDefault()}
        onCloseAutoFocus={(event) => event.preventDefault()}
        onKeyDown={(event) => {
          // React passes events from a portal to its parents, and the sidebar would close on this Escape too.
          event.stopPropagation();
          if (event.key === "Tab") onClose();
        }}
        className="z-50 max-h-[min(28rem,var(--radix-dropdown-menu-content-available-height))] min-w-56 max-w-[min(24rem,88vw)] overflow-y-auto rounded-xl border bg-raised p-1.5 text-ink text-sm shadow-lg outline-none"
      >
        {children}
      </Radix.Content>
    </Radix.Root>,
    document.body,
  );
}

export function Item({
  icon: Icon,
  onClick,
  children,
}: {
  icon: LucideIcon;
  onClick: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <Radix.Item onSelect={() => onClick()} className={row}>
      <Icon className="size-4 shrink-0 text-muted" /> {children}
    </Radix.Item>
  );
}

type ChoicesProps = {
  label: string;
  value: string | undefined;
  choices: { value: string; label: ReactNode }[];
  onChange: (value: string) => void;
};

export function Choices({ label, value, choices, onChange }: ChoicesProps): ReactNode {
  return (
    <Radix.RadioGroup aria-label={label} value={value} onValueChange={onChange}>
      <Radix.Label className="px-2.5 pt-1.5 pb-1 font-medium text-muted text-xs">{label}</Radix.Label>
      {choices.map((choice) => (
        <Radix.RadioItem key={choice.value} value={choice.value} className={row}>
          {choice.label}
          <Radix.ItemIndicator className="ml-auto">
            <Check className="size-4 text-accent" />
          </Radix.ItemIndicator>
        </Radix.RadioItem>
      ))}
    </Radix.RadioGroup>
  );
}
