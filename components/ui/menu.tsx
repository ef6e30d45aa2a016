import {
  type ComponentProps,
  cloneElement,
  createContext,
  type ReactElement,
  type ReactNode,
  use,
  useId,
  useState,
} from "react";
import type * as Parts from "./menu-popup";
import { useInUse, useLazy } from "./use-lazy";

// The library behind an open menu would be a sixth of the page's script, so it comes once the page is in use.
const loadParts = (): Promise<typeof Parts> => import("./menu-popup");

const OpenMenu = createContext<{ parts: typeof Parts; close: () => void } | null>(null);

type Props = { trigger: ReactElement<ComponentProps<"button">>; children: ReactNode };

export function Menu({ trigger, children }: Props): ReactNode {
  const id = useId();
  const [opener, setOpener] = useState<HTMLElement | null>(null);
  const parts = useLazy(useInUse() || opener ? loadParts : undefined);
  const close = (): void => {
    if (document.activeElement?.closest("[role=menu]")) opener?.focus();
    setOpener(null);
  };
  return (
    <>
      {cloneElement(trigger, {
        id: trigger.props.id ?? id,
        "aria-haspopup": "menu",
        "aria-expanded": opener !== null,
        onClick: ({ currentTarget }) => setOpener(opener ? null : currentTarget),
      })}
      {opener && parts && (
        <parts.Popup opener={opener} onClose={close}>
          <OpenMenu value={{ parts, close }}>{children}</OpenMenu>
        </parts.Popup>
      )}
    </>
  );
}

export function MenuItem({ onClick, ...rest }: ComponentProps<typeof Parts.Item>): ReactNode {
  const menu = use(OpenMenu);
  // The focus goes back before the item acts, so that the item can move it on, and a dialog knows where it was.
  const act = (): void => {
    menu?.close();
    onClick();
  };
  return menu && <menu.parts.Item onClick={act} {...rest} />;
}

export function MenuChoices(props: ComponentProps<typeof Parts.Choices>): ReactNode {
  const menu = use(OpenMenu);
  return menu && <menu.parts.Choices {...props} />;
}

export function MenuSeparator(): ReactNode {
  return <hr className="my-1.5" />;
}
