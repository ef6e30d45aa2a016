import { type ReactNode, type SubmitEvent, useEffect, useId, useRef } from "react";
import { Button } from "./button";
import { ErrorNote } from "./note";
import { useTask } from "./use-task";

type Props = { title: string; lead?: ReactNode; wide?: boolean; onClose: () => void; children?: ReactNode };

/** The browser's own modal dialog. It is open for as long as it is rendered. */
export function Dialog({ title, lead, wide, onClose, children }: Props): ReactNode {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => opener?.focus();
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onClose={onClose}
      className={`wrap-anywhere m-auto ${wide ? "w-3xl" : "w-md"} max-w-[calc(100vw-2rem)] whitespace-normal rounded-2xl border bg-raised p-5 text-left text-ink shadow-xl backdrop:bg-scrim`}
    >
      <h2 id={id} className="font-semibold text-base tracking-tight">
        {title}
      </h2>
      {lead && <p className="mt-1 text-pretty text-muted text-sm">{lead}</p>}
      {children}
    </dialog>
  );
}

type FormProps = Props & { submit: string; onSubmit: (fields: Record<string, string>) => Promise<unknown> };

/** Asks for some fields, or with none for a confirmation. It shows what `onSubmit` throws; closing is the caller's. */
export function FormDialog({ submit, onSubmit, children, ...dialog }: FormProps): ReactNode {
  const task = useTask();
  const send = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
    void task.run(() => onSubmit(fields));
  };
  return (
    <Dialog {...dialog}>
      <form onSubmit={send} className="mt-5 flex flex-col gap-4">
        {children}
        {task.error && <ErrorNote>{task.error}</ErrorNote>}
        <div className="flex justify-end gap-2">
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" look="primary" disabled={task.busy}>
            {submit}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
