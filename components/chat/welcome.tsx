import type { ReactNode } from "react";
import { brand, Logo } from "@/components/brand";
import { ErrorNote } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";
import type { ModelList } from "@/lib/protocol/conversation";

type Props = { suggestions: ModelList["suggestions"]; onSend: (text: string) => Promise<unknown> };

export function Welcome({ suggestions, onSend }: Props): ReactNode {
  const task = useTask();
  return (
    <div className="flex min-h-0 flex-1 overflow-y-auto">
      <div className="m-auto flex w-full max-w-200 flex-col items-center px-4 py-6 text-center sm:px-6">
        <Logo className="size-11" />
        <h2 className="mt-5 font-semibold text-2xl tracking-tight sm:text-[28px]">What can I help with?</h2>
        <p className="mt-2 text-balance text-[15px] text-muted">
          {brand.tagline} {suggestions.length > 0 && "Break an answer on purpose, and see what stays."}
        </p>
        <ul className="mt-8 grid w-full gap-2.5 empty:hidden sm:grid-cols-2">
          {suggestions.map(({ title, prompt }) => (
            <li key={prompt}>
              <button
                type="button"
                onClick={() => task.run(() => onSend(prompt))}
                className="flex size-full flex-col gap-0.5 rounded-2xl border px-4 py-3 text-left transition hover:bg-panel"
              >
                <span className="font-medium text-sm">{title}</span>
                <span className="text-[13px] text-muted">{prompt}</span>
              </button>
            </li>
          ))}
        </ul>
        {task.error && <ErrorNote className="mt-4">{task.error}</ErrorNote>}
      </div>
    </div>
  );
}
