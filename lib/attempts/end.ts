import { db, type Queryable } from "@/lib/db/client";
import { type Ended, features } from "@/lib/features";
import { closeCalls } from "@/lib/ledger/records";
import type { Fence } from "@/lib/log/fence";
import { findAttempt, type ReadAttempt } from "@/lib/log/read-attempts";
import { toAttempt, toToolCall } from "@/lib/log/to-attempt";
import type { Attempt, Diagnostics, Structured } from "@/lib/protocol/attempt";
import type { AttemptEvent } from "@/lib/protocol/events";
import type { Ending } from "@/lib/protocol/status";
import { allowedActions, verdict } from "@/lib/protocol/verdict";
import { estimateTokens } from "@/lib/providers/context-window";
import { planRecovery } from "./recovery/plan";
import { earlierInRun } from "./recovery/records";
import type { Runtime } from "./runtime";
import { lockLiveAttempt } from "./sql/lock-attempt";
import { writeEnding } from "./sql/write-ending";

type Options = {
  /** Ends it only while this fence holds. Stop gives none: the person outranks any owner. */
  fence?: Fence;
  diagnostics?: Diagnostics;
  structured?: Structured;
};

/** The only way that an attempt becomes final, for its runner, for Stop and for whoever finds its owner dead. The first one wins. */
export async function endAttempt(runtime: Runtime, id: string, ending: Ending, options: Options = {}): Promise<void> {
  const ended = await db().$transaction(async (tx): Promise<Ended | undefined> => {
    const conversation = await lockLiveAttempt(tx, id, options.fence);
    const stored = conversation && (await findAttempt(id, tx));
    if (!stored) return undefined;
    const earlier = await earlierInRun(tx, stored);
    const folded = await fold(tx, stored, ending, options);
    // That a recovery is due commits with the ending, so no crash can come between the two.
    const final = { ...folded, recovery: await planRecovery(tx, stored, folded, earlier) };
    const attempt = { ...final, actions: allowedActions(final) };
    await writeEnding(tx, attempt);
    const ended = { attempt, conversation, events: stored.events, askedAs: (earlier[0] ?? stored).kind };
    for (const feature of features()) await feature.saveEnding?.(tx, ended);
    return ended;
  });
  if (!ended) return;

  runtime.writer.logs.get(id)?.close("revoked");
  runtime.hub.publish(id, [endEvent(ended.attempt)]);
  for (const feature of features()) feature.afterEnding?.(ended);
}

/** The attempt as its saved events leave it, with its final status. */
async function fold(tx: Queryable, stored: ReadAttempt, ending: Ending, options: Options): Promise<Attempt> {
  const live = toAttempt(stored);
  const content = {
    ...live,
    toolCalls: (await closeCalls(tx, stored.calls)).map(toToolCall),
    structured: options.structured ?? live.structured,
    diagnostics: measure(stored, live, { ...live.diagnostics, ...options.diagnostics }),
  };
  return { ...content, ...verdict(content, ending), lastSeq: live.lastSeq + 1 };
}

function measure(stored: ReadAttempt, { text, reasoning, refusal }: Attempt, noted: Diagnostics): Diagnostics {
  const { createdAt, firstDeltaAt, lastDeltaAt, providerSeq, readAt } = stored;
  const { usage } = noted;
  return {
    ...noted,
    providerSeq: providerSeq ?? undefined,
    firstDeltaMs: firstDeltaAt ? +firstDeltaAt - +createdAt : undefined,
    silenceMs: lastDeltaAt ? Math.max(0, +readAt - +lastDeltaAt) : undefined,
    usage: usage?.estimated
      ? { ...usage, outputTokens: Math.max(usage.outputTokens, estimateTokens(text + reasoning + refusal)) }
      : usage,
  };
}

function endEvent(attempt: Attempt): AttemptEvent {
  const { id, lastSeq, status, reason, outcome, toolCalls, structured, recovery, actions, diagnostics } = attempt;
  const fields = { status, reason, outcome, toolCalls, structured, recovery, actions, diagnostics };
  return { type: "attempt.end", attemptId: id, seq: lastSeq, ...fields } as AttemptEvent;
}
