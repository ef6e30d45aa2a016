import type { Attempt } from "@/lib/protocol/attempt";
import { logger } from "./logger";

/** One line for each attempt that ends. It names each field, so that no content can ride along. */
export function observeAttempt(attempt: Attempt, { userId }: { userId: string }): void {
  const { id, model, kind, status, reason, outcome, lastSeq, text } = attempt;
  const { responseId, terminalType, providerSeq, firstDeltaMs, silenceMs, problem } = attempt.diagnostics;
  logger().info(
    {
      ...{ attemptId: id, responseId, userId, model, kind, status, reason, outcome, terminalType, problem },
      ...{ lastSeq, providerSeq, characters: text.length, firstDeltaMs, silenceMs },
    },
    "attempt ended",
  );
}
