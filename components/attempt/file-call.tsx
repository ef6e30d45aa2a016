import type { ReactNode } from "react";
import { Fold } from "@/components/ui/fold";
import type { ToolCall } from "@/lib/protocol/attempt";
import { excerptsOf, fileToolNames } from "@/lib/protocol/passages";
import { ToolValue } from "./tool-value";

export function isQuietFileCall({ name, sideEffects, approval, state }: ToolCall): boolean {
  return (
    fileToolNames.includes(name) && !sideEffects && !approval && ["requested", "started", "succeeded"].includes(state)
  );
}

/** A look into the attached files is one line, and not a card. It opens to what the model was told. */
export function FileCall({ call }: { call: ToolCall }): ReactNode {
  const [doing, done] = call.name === "search_files" ? ["Searching", "Searched"] : ["Reading", "Read in"];
  const excerpts = excerptsOf(call);
  return (
    <Fold label={`${call.state === "succeeded" ? done : doing} the files`}>
      <div className="flex flex-col gap-3 text-[13px]">
        <ToolValue label="Asked for" value={call.arguments} />
        {excerpts.flatMap(({ id, name, passages }) =>
          passages.map(({ part, place, text }) => (
            <ToolValue key={`${id} ${part}`} label={`${name}, ${place}`} value={text} />
          )),
        )}
        {excerpts.length === 0 && call.result !== null && <ToolValue label="Result" value={call.result} />}
      </div>
    </Fold>
  );
}
