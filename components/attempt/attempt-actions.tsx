import { Ellipsis, Info, RotateCw, Shuffle, StepForward } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { ModelEntry } from "@/components/chat/model-name";
import { loadModelSearch, mostInMenu } from "@/components/chat/model-picker";
import { Button, IconButton } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Menu, MenuChoices, MenuItem } from "@/components/ui/menu";
import { ErrorNote } from "@/components/ui/note";
import { useLazy } from "@/components/ui/use-lazy";
import { useTask } from "@/components/ui/use-task";
import type { FollowUp } from "@/lib/client";
import { toHtml } from "@/lib/markdown/convert";
import type { Attempt } from "@/lib/protocol/attempt";
import type { ModelList } from "@/lib/protocol/conversation";
import { hasOutput } from "@/lib/protocol/verdict";
import { AttemptDetails } from "./attempt-details";

type Props = {
  attempt: Attempt;
  /** The first attempt of the answer that this one is part of. */
  firstId: string;
  copyText?: () => string;
  /** The conversation stands at this attempt, so the ways to go on are buttons with words. */
  latest: boolean;
  onFollowUp?: (kind: FollowUp, attemptId: string, model?: string) => Promise<void>;
};

export function AttemptActions({ attempt, firstId, copyText, latest, onFollowUp }: Props): ReactNode {
  const task = useTask();
  const [details, setDetails] = useState(false);
  const [choosing, setChoosing] = useState(false);
  const listed = useSWR<ModelList>("/api/models", { revalidateOnMount: false }).data?.models ?? [];
  const others = listed.filter(({ id }) => id !== attempt.model);
  const { ModelSearch } = useLazy(listed.length > mostInMenu ? loadModelSearch : undefined) ?? {};
  const prominent = latest && attempt.status !== "completed" && attempt.recovery?.state !== "due";
  const start = (kind: FollowUp, id: string, model?: string): Promise<void> =>
    task.run(async () => onFollowUp?.(kind, id, model));
  // To the server, a retry of a continuation continues again. To the person, Retry always starts afresh.
  const continueAgain = (): Promise<void> => start("retry", attempt.id);
  const retry = (model?: string): Promise<void> => start("retry", firstId, model);
  const addedNothing = attempt.continuesId !== null && !hasOutput(attempt);
  const goOn = addedNothing ? continueAgain : (): Promise<void> => start("continue", attempt.id);
  const canRetry = onFollowUp !== undefined && attempt.actions.includes("retry");
  const canContinue = canRetry && (addedNothing || attempt.actions.includes("continue"));
  return (
    <>
      <div className={`flex items-center ${prominent ? "" : "-my-1 -ml-2"}`}>
        {prominent && canContinue && (
          <Button look="primary" icon={StepForward} className="mr-2" disabled={task.busy} onClick={goOn}>
            Continue
          </Button>
        )}
        {prominent && canRetry && (
          <Button icon={RotateCw} className="mr-2" disabled={task.busy} onClick={() => retry()}>
            Retry
          </Button>
        )}
        {copyText && <CopyButton label="Copy answer" text={copyText} html={() => toHtml(copyText())} />}
        {!prominent && canRetry && (
          <IconButton label="Retry" icon={RotateCw} disabled={task.busy} onClick={() => retry()} />
        )}
        <Menu trigger={<IconButton label="More" icon={Ellipsis} />}>
          {!prominent && canContinue && (
            <MenuItem icon={StepForward} onClick={goOn}>
              Continue
            </MenuItem>
          )}
          {canRetry && attempt.continuesId && !addedNothing && (
            <MenuItem icon={RotateCw} onClick={continueAgain}>
              Redo only this part
            </MenuItem>
          )}
          <MenuItem icon={Info} onClick={() => setDetails(!details)}>
            {details ? "Hide details" : "Details"}
          </MenuItem>
          {canRetry && ModelSearch && (
            <MenuItem icon={Shuffle} onClick={() => setChoosing(true)}>
              Retry with another model
            </MenuItem>
          )}
          {canRetry && !ModelSearch && others.length > 0 && (
            <MenuChoices
              label="Retry with"
              value={undefined}
              choices={others.map((model) => ({
                value: model.id,
                label: <ModelEntry {...model} description={model.provider} />,
              }))}
              onChange={retry}
            />
          )}
        </Menu>
      </div>
      {choosing && ModelSearch && (
        <ModelSearch title="Retry with" models={others} onChoose={retry} onClose={() => setChoosing(false)} />
      )}
      {task.error && <ErrorNote>{task.error}</ErrorNote>}
      {details && <AttemptDetails attempt={attempt} />}
    </>
  );
}
