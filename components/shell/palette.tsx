import { Search, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { groupBy } from "@/components/ui/group-by";
import { isComposing } from "@/components/ui/keys";
import { type Option, useOptions } from "./palette-options";

/** Search and commands in one box. The focus stays in the box, and the arrow keys move through the list. */
export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const [typed, setTyped] = useState("");
  const [position, setPosition] = useState(0);
  const type = (text: string): void => {
    setTyped(text);
    setPosition(0);
  };
  const { options, status, loading } = useOptions(typed, () => type(""));
  const active = options[Math.min(position, options.length - 1)];
  const activeId = active && id + options.indexOf(active);

  useEffect(() => dialog.current?.showModal(), []);
  useEffect(() => void document.getElementById(activeId ?? "")?.scrollIntoView({ block: "nearest" }), [activeId]);

  const choose = (option: Option): void => {
    if (!option.stays) {
      // Closed first, the dialog gives the focus back before the command moves it.
      dialog.current?.close();
      onClose();
    }
    option.run();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || !active || isComposing(event)) return;
    event.preventDefault();
    if (step !== 0) setPosition((options.indexOf(active) + step + options.length) % options.length);
    else if (!active.stale) choose(active);
  };

  return (
    <dialog
      ref={dialog}
      aria-label="Search and commands"
      closedby="any"
      onClose={onClose}
      className="mx-auto mt-3 w-2xl max-w-[calc(100vw-1.5rem)] overflow-hidden rounded-2xl border bg-raised text-ink shadow-xl backdrop:bg-scrim sm:mt-[12dvh]"
    >
      <div className="flex items-center gap-3 border-b pr-3 pl-4.5">
        <Search className="size-4 shrink-0 text-muted" />
        <input
          role="combobox"
          aria-label="Search or type a command"
          aria-expanded={options.length > 0}
          aria-controls={id}
          aria-activedescendant={activeId}
          placeholder="Search or type a command"
          dir="auto"
          maxLength={200}
          value={typed}
          onChange={(event) => type(event.target.value)}
          onKeyDown={onKeyDown}
          className="h-13 min-w-0 flex-1 outline-none"
        />
        <IconButton label="Close" icon={X} onClick={() => dialog.current?.close()} />
      </div>
      <div
        id={id}
        role="listbox"
        aria-label="Results"
        aria-busy={loading}
        tabIndex={-1}
        hidden={options.length === 0}
        onMouseDown={(event) => event.preventDefault()}
        className="max-h-[min(30rem,65dvh)] scroll-py-9 overflow-y-auto p-2 pt-0 text-sm"
      >
        {groupBy(options, ({ group }) => group).map(([group, members]) => (
          // biome-ignore lint/a11y/useSemanticElements: a listbox holds groups, not fieldsets
          <div key={group} role="group" aria-label={group}>
            <div aria-hidden="true" className="px-2.5 pt-3 pb-1 font-medium text-muted text-xs">
              {group}
            </div>
            {members.map((option) => (
              // biome-ignore lint/a11y/useKeyWithClickEvents: the keys are handled by the box, which keeps the focus
              <div
                key={option.id}
                id={id + options.indexOf(option)}
                role="option"
                tabIndex={-1}
                aria-selected={option === active}
                onPointerMove={() => setPosition(options.indexOf(option))}
                onClick={() => choose(option)}
                className="flex cursor-pointer gap-3 rounded-lg px-2.5 py-2 leading-5 aria-selected:bg-wash"
              >
                <option.icon className="mt-0.5 size-4 shrink-0 text-muted" />
                <div className="min-w-0 flex-1">
                  <div className="flex items-baseline gap-3">
                    <bdi className="mr-auto truncate">{option.label}</bdi>
                    <span className="shrink-0 text-muted text-xs">{option.aside}</span>
                  </div>
                  <p dir="auto" className="wrap-anywhere mt-0.5 line-clamp-2 text-[13px] text-muted empty:hidden">
                    {option.detail}
                  </p>
                </div>
              </div>
            ))}
          </div>
        ))}
      </div>
      <p
        aria-live="polite"
        className={options.length === 0 || (status && !loading) ? "p-6 text-center text-muted text-sm" : "sr-only"}
      >
        {status}
      </p>
    </dialog>
  );
}
