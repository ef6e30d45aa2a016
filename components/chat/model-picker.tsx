import { ChevronDown, CloudOff, LoaderCircle } from "lucide-react";
import { type ComponentProps, type ReactElement, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { groupBy } from "@/components/ui/group-by";
import { Menu, MenuChoices } from "@/components/ui/menu";
import { ErrorNote, Note } from "@/components/ui/note";
import { useLazy } from "@/components/ui/use-lazy";
import { noModelAllowed } from "@/lib/protocol/advice";
import { ModelEntry, ModelName } from "./model-name";
import type { Choices } from "./use-choices";

/** As many as a menu shows without scrolling. */
export const mostInMenu = 9;

export const loadModelSearch = (): Promise<typeof import("./model-search")> => import("./model-search");

export function ModelPicker(choice: Choices): ReactNode {
  const { list, model, pick } = choice;
  const choose = (id: string): void => pick({ model: id });
  const [searching, setSearching] = useState(false);
  const models = list?.models ?? [];
  const { ModelSearch } = useLazy(models.length > mostInMenu ? loadModelSearch : undefined) ?? {};
  const trigger = (props?: ComponentProps<"button">): ReactElement<ComponentProps<"button">> => (
    <Button look="ghost" className="min-w-0 shrink! px-2.5!" {...props}>
      <span className="sr-only">Model: </span>
      {model ? <ModelName {...model} /> : list ? "No model" : "Model"} <ChevronDown className="size-3.5 shrink-0" />
    </Button>
  );
  if (ModelSearch) {
    return (
      <>
        {trigger({ "aria-haspopup": "dialog", onClick: () => setSearching(true) })}
        {searching && (
          <ModelSearch
            title="Choose a model"
            models={models}
            currentId={model?.id}
            onChoose={choose}
            onClose={() => setSearching(false)}
          >
            <Problems {...choice} />
          </ModelSearch>
        )}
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
          choices={members.map((one) => ({ value: one.id, label: <ModelEntry {...one} /> }))}
          onChange={choose}
        />
      ))}
      <Problems {...choice} />
    </Menu>
  );
}

function Problems({ list, error }: Choices): ReactNode {
  return (
    <div className="flex flex-col gap-2 p-2.5 empty:hidden">
      {list?.unavailable.map(({ provider, message }) => (
        <Note key={provider} icon={CloudOff} title={`${provider} is unavailable`}>
          {message}
        </Note>
      ))}
      {list?.models.length === 0 && (
        <Note icon={CloudOff}>{list.allDenied ? noModelAllowed : "No provider offers a model."}</Note>
      )}
      {!list && (error ? <ErrorNote>{error.message}</ErrorNote> : <Note icon={LoaderCircle}>Loading models</Note>)}
    </div>
  );
}
