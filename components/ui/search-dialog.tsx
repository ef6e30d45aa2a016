import { Command } from "cmdk";
import { Search, X } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { IconButton } from "./button";
import { groupBy } from "./group-by";

export type Option = {
  id: string;
  group: string;
  content: ReactNode;
  run: () => void;
  /** Choosing it changes the list, and leaves the dialog open. */
  stays?: boolean;
  /** It was found for something typed earlier, so it cannot be chosen. */
  stale?: boolean;
};

type Props = {
  title: string;
  placeholder: string;
  typed: string;
  onType: (text: string) => void;
  options: Option[];
  loading?: boolean;
  onClose: () => void;
  /** What stands under the options. */
  children: ReactNode;
};

/** A box to type in, over the options that match. The focus stays in the box, and the arrow keys move through them. */
export function SearchDialog(props: Props): ReactNode {
  const { title, placeholder, typed, onType, options, loading, onClose, children } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector("input")?.focus();
  }, []);
  // Options can come later than the typing, and the first must then be the one that Enter takes.
  const [moved, setMoved] = useState({ typed, id: "" });
  const active =
    options.find(({ id }) => moved.typed === typed && id === moved.id) ?? options.find(({ stale }) => !stale);

  const choose = (option: Option): void => {
    if (!option.stays) {
      // Closed first, the dialog gives the focus back before the option moves it.
      dialog.current?.close();
      onClose();
    }
    option.run();
  };

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: this is a click beside the dialog, whose key is Escape
    <dialog
      ref={dialog}
      aria-label={title}
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && dialog.current.close()}
      className="mx-auto mt-3 w-2xl max-w-[calc(100vw-1.5rem)] overflow-hidden rounded-2xl border bg-raised text-ink shadow-xl backdrop:bg-scrim sm:mt-[12dvh]"
    >
      <Command
        loop
        label={placeholder}
        shouldFilter={false}
        vimBindings={false}
        value={active?.id ?? ""}
        onValueChange={(id) => setMoved({ typed, id })}
      >
        <div className="flex items-center gap-3 border-b pr-14 pl-4.5">
          <Search className="size-4 shrink-0 text-muted" />
          <Command.Input
            placeholder={placeholder}
            dir="auto"
            maxLength={200}
            value={typed}
            onValueChange={onType}
            className="h-13 min-w-0 flex-1 outline-none"
          />
        </div>
        <Command.List
          label="Results"
          aria-busy={loading}
          hidden={options.length === 0}
          onMouseDown={(event) => event.preventDefault()}
          className="max-h-[min(30rem,65dvh)] scroll-py-9 overflow-y-auto p-2 pt-0 text-sm"
        >
          {groupBy(options, ({ group }) => group).map(([group, members]) => (
            <Command.Group
              key={group}
              value={group}
              heading={<div className="px-2.5 pt-3 pb-1 font-medium text-muted text-xs">{group}</div>}
            >
              {members.map((option) => (
                <Command.Item
                  key={option.id}
                  value={option.id}
                  disabled={option.stale}
                  onSelect={() => choose(option)}
                  className="flex min-h-9 cursor-pointer items-center gap-2.5 rounded-lg px-2.5 py-1.5 pointer-coarse:min-h-11 aria-selected:bg-wash"
                >
                  {option.content}
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
      </Command>
      <div className="absolute top-0 right-2 flex h-13 items-center">
        <IconButton label="Close" icon={X} onClick={() => dialog.current?.close()} />
      </div>
      {children}
    </dialog>
  );
}
