import { type ReactNode, useState } from "react";
import { endingLine } from "@/components/attempt/ending";
import type { Attempt } from "@/lib/protocol/attempt";
import { isFinal } from "@/lib/protocol/status";

/** Tells a screen reader that an answer began and how it ended, and none of the deltas between. */
export function Announcer({ attempt }: { attempt: Attempt | undefined }): ReactNode {
  const [seenLive, setSeenLive] = useState<string>();
  if (attempt && !isFinal(attempt.status) && attempt.id !== seenLive) setSeenLive(attempt.id);
  return (
    <p role="status" className="sr-only">
      {attempt && attempt.id === seenLive && announcement(attempt)}
    </p>
  );
}

function announcement(attempt: Attempt): string {
  if (attempt.status === "awaiting_approval") return "A tool call needs your approval.";
  if (!isFinal(attempt.status)) return attempt.automatic ? "The answer goes on automatically." : "Answer started.";
  const ending = endingLine(attempt);
  return ending ? `${ending.title}. ${ending.cause ?? ""}` : "Answer finished.";
}
