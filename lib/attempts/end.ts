import { db, type Queryable } from "@/lib/db/client";
import type { Attempt, Diagnostics } from "@/lib/protocol/attempt";
import { type AttemptEvent, snapshotOf } from "@/lib/protocol/events";
import type { Ending } from "@/lib/protocol/status";
import { allowedActions, verdict } from "@/lib/protocol/verdict";
import { estimateTokens } from "@/lib/providers/models";
import { observeAttempt } from "@/lib/telemetry/attempts";
import { recordAttempt } from "@/lib/usage/records";
import { closeCalls } from "./ledger";
import { toAttempt, toToolCall } from "./read";
import type { Runtime } from "./runtime";
import type { Fence } from "./sql/fence";
import { type LockedAttempt, lockAttempt } from "./sql/lock-attempt";
import { writeEnding } from "./sql/write-ending";
import { judgeStructured } from "./structured";

type Options = {
  /** Ends it only while this fence holds. Stop gives none: the person outranks any owner. */
  fence?: Fence;
  diagnostics?: Diagnostics;
};

/** The only way that an attempt becomes final, for its runner, for Stop and for the reaper. */
export async function endAttempt(
  { hub, writer }: Runtime,
  id: string,
  ending: Ending,
  { fence, diagnostics }: Options = {},
): Promise<Attempt | null> {
  const result = await db().$transaction(async (tx) => {
    const locked = await lockAttempt(tx, id);
    if (!locked) return null;
    const { stored } = locked;
    const fencedOut = fence && (stored.ownerId !== fence.ownerId || stored.epoch !== fence.epoch);
    if (stored.endedAt || fencedOut) return { stored, attempt: toAttempt(stored), facts: null };
    const attempt = await fold(tx, locked, ending, diagnostics);
    await writeEnding(tx, attempt);
    return { stored, attempt, facts: await recordAttempt(tx, attempt, stored) };
  });
  if (!result) return null;

  const { stored, attempt, facts } = result;
  if (facts) {
    writer.logs.get(id)?.abandon();
    hub.publish(id, [endEvent(attempt)]);
    observeAttempt(facts, stored);
  } else if (stored.endedAt) hub.publish(id, [snapshotOf(attempt)]);
  return attempt;
}

async function fold(tx: Queryable, locked: LockedAttempt, ending: Ending, noted?: Diagnostics): Promise<Attempt> {
  const live = toAttempt(locked.stored);
  const content = {
    ...live,
    toolCalls: (await closeCalls(tx, locked.stored.calls)).map(toToolCall),
    diagnostics: measure(locked, live, { ...live.diagnostics, ...noted }),
  };
  const final = { ...content, ...verdict(content, ending), lastSeq: live.lastSeq + 1 };
  return { ...final, actions: allowedActions(final), structured: await judgeStructured(tx, final) };
}

function measure(
  { stored, now }: LockedAttempt,
  { text, reasoning, refusal }: Attempt,
  noted: Diagnostics,
): Diagnostics {
  const { createdAt, firstDeltaAt, lastDeltaAt, providerSeq } = stored;
  const { usage } = noted;
  return {
    ...noted,
    providerSeq: providerSeq ?? undefined,
    firstDeltaMs: firstDeltaAt ? +firstDeltaAt - +createdAt : undefined,
    silenceMs: lastDeltaAt ? Math.max(0, +now - +lastDeltaAt) : undefined,
    usage: usage?.estimated
      ? { ...usage, outputTokens: Math.max(usage.outputTokens, estimateTokens(text + reasoning + refusal)) }
      : usage,
  };
}

function endEvent(attempt: Attempt): AttemptEvent {
  const { id, lastSeq, status, reason, outcome, toolCalls, structured, actions, diagnostics } = attempt;
  const fields = { status, reason, outcome, toolCalls, structured, actions, diagnostics };
  return { type: "attempt.end", attemptId: id, seq: lastSeq, ...fields } as AttemptEvent;
}
