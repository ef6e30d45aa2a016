import type { ReactNode } from "react";
import { brand, Logo } from "@/components/brand";
import { ErrorNote } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";
import type { ModelList } from "@/lib/protocol/conversation";
import { readDraft, writeDraft } from "./drafts";

type Props = {
  suggestions: ModelList["suggestions"];
  onSend: (text: string) => Promise<unknown>;
  /** Given with a real model. A starter then begins this draft, for the person to finish. */
  draftName?: string;
};

const starters = [
  {
    title: "Summarise",
    hint: "A document, a thread or meeting notes",
    text: "Summarise this, with the decisions and open questions first:\n\n",
  },
  { title: "Draft", hint: "An email, an announcement or a reply", text: "Draft a short, friendly message that says: " },
  {
    title: "Explain",
    hint: "A term, a clause or a piece of code",
    text: "Explain this in plain words, with an example:\n\n",
  },
  {
    title: "Compare",
    hint: "Options side by side, in a table",
    text: "Compare these options in a table, and recommend one: ",
  },
];

export function Welcome({ suggestions, onSend, draftName }: Props): ReactNode {
  const task = useTask();
  const begin = (name: string, text: string): void => {
    const draft = readDraft(name);
    const typed = starters.some((starter) => starter.text === draft.text) ? "" : draft.text;
    writeDraft(name, { ...draft, text: text + typed });
    document.querySelector<HTMLElement>("[aria-label=Message]")?.focus();
  };
  const cards = draftName
    ? starters.map(({ title, hint, text }) => ({ title, hint, run: () => begin(draftName, text) }))
    : suggestions.map(({ title, prompt }) => ({ title, hint: prompt, run: () => task.run(() => onSend(prompt)) }));
  return (
    <div className="flex min-h-0 flex-1 overflow-y-auto">
      <div className="m-auto flex w-full max-w-200 flex-col items-center px-4 py-6 text-center sm:px-6">
        <Logo className="size-11" />
        <h2 className="mt-5 font-semibold text-2xl tracking-tight sm:text-[28px]">What can I help with?</h2>
        <p className="mt-2 text-balance text-[15px] text-muted">
          {brand.tagline} {suggestions.length > 0 && "Break an answer on purpose, and see what stays."}
        </p>
        <ul className="mt-8 grid w-full gap-2.5 empty:hidden sm:grid-cols-2">
          {cards.map(({ title, hint, run }) => (
            <li key={hint}>
              <button
                type="button"
                onClick={run}
                className="flex size-full flex-col gap-0.5 rounded-2xl border px-4 py-3 text-left transition hover:bg-panel"
              >
                <span className="font-medium text-sm">{title}</span>
                <span className="text-[13px] text-muted">{hint}</span>
              </button>
            </li>
          ))}
        </ul>
        {task.error && <ErrorNote className="mt-4">{task.error}</ErrorNote>}
      </div>
    </div>
  );
}
