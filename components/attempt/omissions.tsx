import { Info, Scissors } from "lucide-react";
import type { ReactNode } from "react";
import { Note } from "@/components/ui/note";
import type { Attempt } from "@/lib/protocol/attempt";

/** What the person gave or chose that did not reach the model. */
export function Omissions({ attempt: { diagnostics, status } }: { attempt: Attempt }): ReactNode {
  const { omittedTurns, omittedImages, omittedTools, inputTruncated, unavailableToolServers } = diagnostics;
  const dropped = (["effort", "temperature"] as const).filter((name) =>
    diagnostics.workarounds?.includes(`${name}_dropped`),
  );
  return (
    <>
      {inputTruncated && (
        <Note icon={Scissors} tone="caution" title="The model read only a part of what it was sent">
          Its server cut the rest, whatever is said above of files. Retry fits the history and the files to what it
          read. Send a very long message as a file.
        </Note>
      )}
      {!!omittedTools?.length && (
        <Note icon={Info}>
          <span title={omittedTools.join(", ")}>
            {omittedTools.length === 1 ? "One tool was" : `${omittedTools.length} tools were`} not offered, since the
            provider takes no more. A preset can choose which are.
          </span>
        </Note>
      )}
      {!!omittedTurns && (
        <Note icon={Info}>
          The oldest {omittedTurns === 1 ? "turn was" : `${omittedTurns} turns were`} left out to fit the model's
          context window.
        </Note>
      )}
      {!!omittedImages && (
        <Note icon={Info}>
          The model was not shown {omittedImages === 1 ? "an image" : `${omittedImages} images`} in this conversation.
        </Note>
      )}
      {!!unavailableToolServers?.length && (
        <Note icon={Info}>Tools from {unavailableToolServers.join(", ")} were unavailable for this answer.</Note>
      )}
      {dropped.length > 0 && status !== "failed_before_output" && (
        <Note icon={Info}>The model did not take the chosen {dropped.join(" and ")}, and answered with its own.</Note>
      )}
    </>
  );
}
