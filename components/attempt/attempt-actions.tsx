import { Ellipsis, Info, RotateCw, StepForward } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { Button, IconButton } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Menu, MenuChoices, MenuItem } from "@/components/ui/menu";
import { ErrorNote } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";
import type { FollowUp } from "@/lib/client/conversation-store";
import type { Attempt } from "@/lib/protocol/attempt";
import type { ModelList } from "@/lib/protocol/conversation";
import { AttemptDetails } from "./attempt-details";

type Props = {
  attempt: Attempt;
  copyText: string;
  /** The conversation stands at this attempt, so the ways to go on are buttons with words. */
  latest: boolean;
  onFollowUp?: (kind: FollowUp, attemptId: string, model?: string) => Promise<void>;
};

export function AttemptActions({ attempt, copyText, latest, onFollowUp }: Props): ReactNode {
  const task = useTask();
  const [details, setDetails] = useState(false);
  const prominent = latest && attempt.status !== "completed" && attempt.recovery?.state !== "due";
  const offered = (kind: FollowUp): boolean => onFollowUp !== undefined && attempt.actions.includes(kind);
  const start = (kind: FollowUp, model?: string) => (): Promise<void> =>
    task.run(async () => onFollowUp?.(kind, attempt.id, model));
  return (
    <>
      <div className={`flex items-center ${prominent ? "" : "-my-1 -ml-2"}`}>
        {prominent && offered("continue") && (
          <Button look="primary" icon={StepForward} className="mr-2" disabled={task.busy} onClick={start("continue")}>
            Continue
          </Button>
        )}
        {prominent && offered("retry") && (
          <Button icon={RotateCw} className="mr-2" disabled={task.busy} onClick={start("retry")}>
            Retry
          </Button>
        )}
        {copyText !== "" && <CopyButton label="Copy answer" text={() => copyText} />}
        {!prominent && offered("retry") && (
          <IconButton label="Retry" icon={RotateCw} disabled={task.busy} onClick={start("retry")} />
        )}
        <Menu trigger={<IconButton label="More" icon={Ellipsis} />}>
          {!prominent && offered("continue") && (
            <MenuItem icon={StepForward} onClick={start("continue")}>
              Continue
            </MenuItem>
          )}
          <MenuItem icon={Info} onClick={() => setDetails(!details)}>
            {details ? "Hide details" : "Details"}
          </MenuItem>
          {offered("retry") && <RetryWith used={attempt.model} onChoose={(model) => start("retry", model)()} />}
        </Menu>
      </div>
      {task.error && <ErrorNote>{task.error}</ErrorNote>}
      {details && <AttemptDetails attempt={attempt} />}
    </>
  );
}

function RetryWith({ used, onChoose }: { used: string; onChoose: (model: string) => void }): ReactNode {
  const models = useSWR<ModelList>("/api/models").data?.models ?? [];
  const choices = models.filter(({ id }) => id !== used).map(({ id }) => ({ value: id, label: id }));
  return (
    choices.length > 0 && <MenuChoices label="Retry with" value={undefined} choices={choices} onChange={onChoose} />
  );
}
