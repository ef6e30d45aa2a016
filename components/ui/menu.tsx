import { Check, type LucideIcon } from "lucide-react";
import {
  type ComponentProps,
  cloneElement,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
  useId,
  useState,
} from "react";

const row =
  "flex min-h-9 w-full items-center gap-2.5 rounded-lg px-2.5 py-1.5 text-left -outline-offset-2 hover:bg-wash focus-visible:bg-wash";

type Props = { trigger: ReactElement<ComponentProps<"button">>; children: ReactNode };

/** The browser's own popover places it, dismisses it and returns the focus, which saves 30 KB of script. */
export function Menu({ trigger, children }: Props): ReactNode {
  const id = useId();
  const [open, setOpen] = useState(false);
  return (
    <>
      {cloneElement(trigger, { id: `${id}-trigger`, popoverTarget: id, "aria-haspopup": "menu" })}
      <div
        id={id}
        popover="auto"
        role="menu"
        aria-labelledby={`${id}-trigger`}
        onBeforeToggle={({ newState }) => setOpen(newState === "open")}
        onToggle={({ currentTarget: menu }) =>
          (menu.querySelector<HTMLElement>("[aria-checked=true]") ?? itemsOf(menu)[0])?.focus()
        }
        onClick={({ currentTarget: menu, target }) => (target as Element).closest("button") && menu.hidePopover()}
        onKeyDown={moveFocus}
        className="my-1.5 max-h-[min(28rem,45dvh)] w-max min-w-56 max-w-[min(24rem,88vw)] overflow-y-auto rounded-xl border bg-raised p-1.5 text-ink text-sm shadow-lg [position-area:bottom_span-right] [position-try-fallbacks:flip-block,flip-inline,flip-block_flip-inline]"
      >
        {open && children}
      </div>
    </>
  );
}

function itemsOf(menu: Element): HTMLElement[] {
  return [...menu.querySelectorAll("button")];
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  event.stopPropagation();
  if (event.key === "Tab") event.currentTarget.hidePopover();
  const items = itemsOf(event.currentTarget);
  const at = items.indexOf(document.activeElement as HTMLElement);
  const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  items.at(next % items.length)?.focus();
}

export function MenuItem({
  icon: Icon,
  children,
  ...rest
}: ComponentProps<"button"> & { icon: LucideIcon }): ReactNode {
  return (
    <button type="button" role="menuitem" tabIndex={-1} className={row} {...rest}>
      <Icon className="size-4 text-muted" /> {children}
    </button>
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
    <fieldset className="min-w-0">
      <legend className="px-2.5 pt-1.5 pb-1 font-medium text-muted text-xs">{label}</legend>
      {choices.map((choice) => (
        <button
          key={choice.value}
          type="button"
          role="menuitemradio"
          tabIndex={-1}
          aria-checked={choice.value === value}
          onClick={() => onChange(choice.value)}
          className={row}
        >
          {choice.label}
          {choice.value === value && <Check className="ml-auto size-4 shrink-0 text-accent" />}
        </button>
      ))}
    </fieldset>
  );
}
