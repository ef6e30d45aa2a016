import { ChevronDown, CloudOff, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Menu, MenuChoices } from "@/components/ui/menu";
import { ErrorNote, Note } from "@/components/ui/note";
import type { ModelChoice } from "./use-model";

export function ModelPicker({ list, error, model, choose }: ModelChoice): ReactNode {
  const models = list?.models ?? [];
  const title = ({ name, label, simulated }: (typeof models)[number]): ReactNode => (
    <>
      <span className="truncate">{label ?? name}</span> {simulated && <Badge>Simulated</Badge>}
    </>
  );
  const choice = (one: (typeof models)[number]): ReactNode => (
    <span className="flex min-w-0 flex-col">
      <span className="flex items-center gap-2">{title(one)}</span>
      {one.description && <span className="text-muted text-xs">{one.description}</span>}
    </span>
  );
  const trigger = (
    <Button look="ghost" className="min-w-0 shrink! px-2.5!">
      <span className="sr-only">Model: </span>
      {model ? title(model) : list ? "No model" : "Model"} <ChevronDown className="size-3.5 shrink-0" />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {[...new Set(models.map(({ provider }) => provider))].map((provider) => (
        <MenuChoices
          key={provider}
          label={provider}
          value={model?.id}
          choices={models
            .filter((one) => one.provider === provider)
            .map((one) => ({ value: one.id, label: choice(one) }))}
          onChange={choose}
        />
      ))}
      <div className="flex flex-col gap-2 p-2.5 empty:hidden">
        {list?.unavailable.map(({ provider, message }) => (
          <Note key={provider} icon={CloudOff} title={`${provider} is unavailable`}>
            {message}
          </Note>
        ))}
        {list && models.length === 0 && <Note icon={CloudOff}>No provider offers a model.</Note>}
        {!list && (error ? <ErrorNote>{error.message}</ErrorNote> : <Note icon={LoaderCircle}>Loading models</Note>)}
      </div>
    </Menu>
  );
}
