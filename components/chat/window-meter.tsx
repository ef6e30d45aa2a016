import type { ReactNode } from "react";
import { Meter } from "@/components/ui/meter";
import type { Turn } from "@/lib/protocol/conversation";

/** Warns before old turns are left out. It goes by the last answer, so it says nothing once another model is picked. */
export function WindowMeter({ turns, model }: { turns: Turn[]; model?: string }): ReactNode {
  const answers = turns.slice(-2).flatMap(({ attempts }) => attempts);
  const last = answers.findLast(({ status }) => status !== "connecting" && status !== "streaming");
  const { windowUsed, omittedTurns } = last?.diagnostics ?? {};
  const used = omittedTurns ? 1 : windowUsed;
  if (!used || last?.model !== model) return null;
  const percent = Math.round(used * 100);
  return (
    <p className="mb-2 flex items-center gap-2.5 px-4 text-muted text-xs">
      <Meter share={used} />
      {used < 1
        ? `This conversation fills about ${percent}% of what the model can read. Past that, the oldest turns are left out.`
        : "This conversation fills all that the model can read, so the oldest turns are left out. They stay saved."}
    </p>
  );
}
