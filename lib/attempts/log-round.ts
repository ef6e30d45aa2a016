import type { AttemptLog } from "@/lib/log/attempt-log";
import type { Diagnostics } from "@/lib/protocol/attempt";
import { streamRound } from "@/lib/providers/round";
import type { RoundOptions, RoundRequest, RoundResult } from "@/lib/providers/types";

/** Asks the model once, and puts its deltas, its tries and its usage into the log. `inputTokens` is our estimate. */
export async function logRound(
  log: AttemptLog,
  request: RoundRequest,
  inputTokens: number,
  { onAccepted, onDelta }: Partial<Pick<RoundOptions, "onAccepted" | "onDelta">> = {},
): Promise<RoundResult> {
  const before = log.diagnostics.usage ?? { inputTokens: 0, outputTokens: 0 };
  const round = await streamRound(request, {
    signal: log.signal,
    ready: () => log.ready(),
    onTries: (tries) => log.note({ tries }, { show: true }),
    onNamed: (responseId) => log.note({ responseId }),
    onAccepted: () => {
      // Until the provider says what it counted, which a broken stream never does, the usage is our estimate.
      log.note({ usage: addUsage(before, { inputTokens, outputTokens: 0, estimated: true }) });
      onAccepted?.();
    },
    onDelta: (delta, providerSeq) => {
      onDelta?.(delta);
      log.appendDelta(delta, providerSeq);
    },
  });
  const { usage, terminalType } = round.diagnostics;
  const total = usage ? addUsage(before, usage) : (log.diagnostics.usage ?? before);
  // A round with no terminal event must not pass for one with that of the round before.
  log.note({ ...round.diagnostics, terminalType, usage: total });
  return round;
}

type Usage = NonNullable<Diagnostics["usage"]>;

function addUsage(before: Usage, more: Usage): Usage {
  const total = { ...before, ...more, ...(before.inputTokens > 0 && { requests: (before.requests ?? 1) + 1 }) };
  for (const count of ["inputTokens", "outputTokens", "cacheReadTokens", "cacheWriteTokens"] as const) {
    if (count in total) total[count] = (before[count] ?? 0) + (more[count] ?? 0);
  }
  return total;
}
