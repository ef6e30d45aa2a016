import { Check } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Option, SearchDialog } from "@/components/ui/search-dialog";
import type { ModelList } from "@/lib/protocol/conversation";
import { ModelEntry } from "./model-name";

type Props = {
  title: string;
  models: ModelList["models"];
  currentId?: string;
  onChoose: (id: string) => void;
  onClose: () => void;
  children?: ReactNode;
};

export function ModelSearch({ title, models, currentId, onChoose, onClose, children }: Props): ReactNode {
  const [typed, setTyped] = useState("");
  const words = typed.toLowerCase().split(/\s+/);
  const options = models
    .filter(({ id, label = "", description = "" }) =>
      words.every((word) => `${id} ${label} ${description}`.toLowerCase().includes(word)),
    )
    .map(
      (model): Option => ({
        id: model.id,
        group: model.provider,
        run: () => onChoose(model.id),
        content: (
          <>
            <ModelEntry {...model} description={model.description ?? (model.label && model.name)} />
            {model.id === currentId && <Check aria-label="Chosen" className="ml-auto size-4 shrink-0 text-accent" />}
          </>
        ),
      }),
    );
  return (
    <SearchDialog
      title={title}
      placeholder="Search models"
      typed={typed}
      onType={setTyped}
      options={options}
      onClose={onClose}
    >
      <p role="status" className="text-center text-muted text-sm not-empty:p-6">
        {options.length === 0 && "No model matches."}
      </p>
      {children}
    </SearchDialog>
  );
}
