import { useState } from "react";
import useSWR from "swr";
import type { ModelList } from "@/lib/protocol/conversation";

export type ModelChoice = {
  list?: ModelList;
  error?: Error;
  model?: ModelList["models"][number];
  choose: (id: string) => void;
};

/** The model picked here, else the one that the conversation last used, else the last one picked anywhere. */
export function useModel(lastUsed: string | undefined): ModelChoice {
  const { data: list, error } = useSWR<ModelList, Error>("/api/models");
  const [chosen, setChosen] = useState<string>();
  const listed = (id: string | null): ModelChoice["model"] => list?.models.find((model) => model.id === id);
  // A conversation never moves to another provider just because its own is down.
  const id = chosen ?? lastUsed ?? (list && (listed(localStorage.getItem("model")) ?? listed(list.defaultModel))?.id);
  const model = id ? (listed(id) ?? { id, name: id, provider: "", simulated: false, takesEffort: false }) : undefined;
  const choose = (next: string): void => {
    setChosen(next);
    localStorage.setItem("model", next);
  };
  return { list, error, model, choose };
}
