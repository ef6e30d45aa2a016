import { Check, ChevronDown, CloudOff, LoaderCircle } from "lucide-react";
import { type ComponentProps, type ReactElement, type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/field";
import { groupBy } from "@/components/ui/group-by";
import { isComposing } from "@/components/ui/keys";
import { Menu, MenuChoices } from "@/components/ui/menu";
import { ErrorNote, Note } from "@/components/ui/note";
import type { ModelList } from "@/lib/protocol/conversation";
import type { ModelChoice } from "./use-model";

type Listed = ModelList["models"][number];

/** As many as a menu shows without scrolling. */
const mostInMenu = 9;

export function ModelPicker(choice: ModelChoice): ReactNode {
  const { list, model, choose } = choice;
  const [searching, setSearching] = useState(false);
  const models = list?.models ?? [];
  const trigger = (props?: ComponentProps<"button">): ReactElement<ComponentProps<"button">> => (
    <Button look="ghost" className="min-w-0 shrink! px-2.5!" {...props}>
      <span className="sr-only">Model: </span>
      {model ? <Title {...model} /> : list ? "No model" : "Model"} <ChevronDown className="size-3.5 shrink-0" />
    </Button>
  );
  if (models.length > mostInMenu) {
    return (
      <>
        {trigger({ "aria-haspopup": "dialog", onClick: () => setSearching(true) })}
        {searching && <ModelSearch {...choice} onClose={() => setSearching(false)} />}
      </>
    );
  }
  return (
    <Menu trigger={trigger()}>
      {groupBy(models, ({ provider }) => provider).map(([provider, members]) => (
        <MenuChoices
          key={provider}
          label={provider}
          value={model?.id}
          choices={members.map((one) => ({ value: one.id, label: <Entry {...one} /> }))}
          onChange={choose}
        />
      ))}
      <Problems {...choice} />
    </Menu>
  );
}

function ModelSearch({ onClose, ...choice }: ModelChoice & { onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState("");
  const words = typed.toLowerCase().split(/\s+/);
  const found = (choice.list?.models ?? []).filter(({ id, label = "", description = "" }) =>
    words.every((word) => `${id} ${label} ${description}`.toLowerCase().includes(word)),
  );
  const pick = ({ id }: Listed): void => {
    choice.choose(id);
    onClose();
  };
  return (
    <Dialog title="Choose a model" onClose={onClose}>
      <Input
        aria-label="Search models"
        placeholder="Search models"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || isComposing(event) || !found[0]) return;
          // The focus goes back to the picker's button, which the same key would press.
          event.preventDefault();
          pick(found[0]);
        }}
        className="mt-3 w-full"
      />
      <div className="-mx-2.5 my-2 h-[min(24rem,50dvh)] overflow-y-auto text-sm">
        {found.map((one) => (
          <button
            key={one.id}
            type="button"
            aria-current={one.id === choice.model?.id}
            onClick={() => pick(one)}
            className="flex min-h-9 w-full items-center gap-2.5 rounded-lg px-2.5 py-1.5 text-left -outline-offset-2 hover:bg-wash"
          >
            <Entry {...one} description={one.description ?? (one.label && one.name)} />
            <span className="ml-auto shrink-0 text-muted text-xs">{one.provider}</span>
            {one.id === choice.model?.id && <Check className="size-4 shrink-0 text-accent" />}
          </button>
        ))}
        <p role="status" className="text-center text-muted not-empty:p-6">
          {found.length === 0 && "No model matches."}
        </p>
      </div>
      <Problems {...choice} />
      <Button onClick={onClose} className="float-right">
        Cancel
      </Button>
    </Dialog>
  );
}

function Title({ name, label, simulated }: Listed): ReactNode {
  return (
    <>
      <span className="truncate">{label ?? name}</span> {simulated && <Badge>Simulated</Badge>}
    </>
  );
}

function Entry(model: Listed): ReactNode {
  return (
    <span className="flex min-w-0 flex-col">
      <span className="flex items-center gap-2">
        <Title {...model} />
      </span>
      {model.description && <span className="text-muted text-xs">{model.description}</span>}
    </span>
  );
}

function Problems({ list, error }: ModelChoice): ReactNode {
  return (
    <div className="flex flex-col gap-2 p-2.5 empty:hidden">
      {list?.unavailable.map(({ provider, message }) => (
        <Note key={provider} icon={CloudOff} title={`${provider} is unavailable`}>
          {message}
        </Note>
      ))}
      {list?.models.length === 0 && <Note icon={CloudOff}>No provider offers a model.</Note>}
      {!list && (error ? <ErrorNote>{error.message}</ErrorNote> : <Note icon={LoaderCircle}>Loading models</Note>)}
    </div>
  );
}
