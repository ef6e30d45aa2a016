import { Clock, GitBranch } from "lucide-react";
import type { ReactNode } from "react";
import useSWR from "swr";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { ErrorNote, Note } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";
import { announceChange, request, selectBranch } from "@/lib/client";
import type { ShareState } from "@/lib/protocol/conversation";
import { useOpenBranch } from "./context";

const lead =
  "Colleagues who are signed in and have the link can read this branch as it stands now, with its files, reasoning and tool calls. Later turns and other branches are not shared.";

export function ShareDialog({ conversationId, onClose }: { conversationId: string; onClose: () => void }): ReactNode {
  const path = `/api/conversations/${conversationId}/share`;
  const state = useSWR<ShareState, Error>(path, { dedupingInterval: 0 });
  const task = useTask();
  const branch = useOpenBranch(conversationId);
  const onlyViewed = branch !== null && !branch.current;
  const publish = async (): Promise<void> => {
    try {
      if (onlyViewed) await selectBranch(conversationId, branch.tip);
      await request(path, { body: { attemptId: branch?.tip.attemptId } });
    } finally {
      // The page behind must show a branch that was selected, or the change that the link was refused for.
      announceChange(conversationId);
    }
  };
  const revoke = (): Promise<void> => request(path, { method: "DELETE" });
  const act = (work: () => Promise<void>) => (): Promise<void> => task.run(() => work().then(() => state.mutate()));
  const share = state.data?.share;
  const link = `${location.origin}/shared/${share?.id}`;
  return (
    <Dialog title="Share conversation" lead={lead} onClose={onClose}>
      <div className="mt-5 flex flex-col gap-3">
        <Loaded from={state}>
          {() =>
            share && (
              <div className="flex items-center gap-1">
                <Input
                  aria-label="Link"
                  readOnly
                  value={link}
                  onFocus={({ target }) => target.select()}
                  className="flex-1"
                />
                <CopyButton label="Copy link" text={() => link} />
              </div>
            )
          }
        </Loaded>
        {onlyViewed && (
          <Note icon={GitBranch}>
            You are viewing another branch. Sharing it makes it the current one.
            {share && " Until you update the link, it shows what you shared before."}
          </Note>
        )}
        {share && !share.current && !onlyViewed && (
          <Note icon={Clock}>
            The conversation has moved on since you shared it. The link still shows it as it was.
          </Note>
        )}
        {task.error && <ErrorNote>{task.error}</ErrorNote>}
        <div className="mt-1 flex justify-end gap-2">
          {share && (
            <Button className="mr-auto text-danger!" onClick={act(revoke)}>
              Revoke link
            </Button>
          )}
          <Button onClick={onClose}>Close</Button>
          {state.data && (
            <Button look={share?.current && !onlyViewed ? "outline" : "primary"} onClick={act(publish)}>
              {share ? "Update link" : "Create link"}
            </Button>
          )}
        </div>
      </div>
    </Dialog>
  );
}
