import { db, type Queryable } from "@/lib/db/client";
import type { Attempt, Diagnostics, Structured } from "@/lib/protocol/attempt";
import { type AttemptEvent, snapshotOf } from "@/lib/protocol/events";
import type { Ending } from "@/lib/protocol/status";
import { allowedActions, verdict } from "@/lib/protocol/verdict";
import { estimateTokens } from "@/lib/providers/models";
import { observeAttempt } from "@/lib/telemetry/attempts";
import { type Facts, factsOf } from "@/lib/telemetry/facts";
import { closeCalls, isOpen } from "./ledger";
import { findAttempt, toAttempt, toToolCall } from "./read";
import type { Runtime } from "./runtime";
import type { Fence } from "./sql/fence";
import { lockAttempt } from "./sql/lock-attempt";
import type { ReadAttempt } from "./sql/read-attempts";
import { writeEnding } from "./sql/write-ending";

type Options = {
  /** Ends it only while this fence holds. Stop gives none: the person outranks any owner. */
  fence?: Fence;
  diagnostics?: Diagnostics;
  structured?: Structured;
  /** The caller is the owner, and none of its writes is still on the way. */
  quiet?: boolean;
};

/** `facts` is given if this call ended it. */
type Result = { stored: ReadAttempt; attempt: Attempt; facts?: Facts & { lab: boolean } };

/** The only way that an attempt becomes final, for its runner, for Stop and for the reaper. */
export async function endAttempt(
  { hub, writer }: Runtime,
  id: string,
  ending: Ending,
  options: Options = {},
): Promise<Attempt | null> {
  // The lock takes three more round trips, so a quiet owner tries without. If it is overtaken, its write does not apply.
  const result =
    (options.quiet && (await settle(db(), id, ending, options))) ||
    (await db().$transaction(async (tx) => {
      await lockAttempt(tx, id);
      return settle(tx, id, ending, { ...options, quiet: false });
    }));
  if (!result) return null;

  const { stored, attempt, facts } = result;
  if (facts) {
    writer.logs.get(id)?.abandon();
    hub.publish(id, [endEvent(attempt)]);
    observeAttempt(facts, stored);
  } else if (stored.endedAt) hub.publish(id, [snapshotOf(attempt)]);
  return attempt;
}

async function settle(client: Queryable, id: string, ending: Ending, options: Options): Promise<Result | undefined> {
  const { fence, quiet } = options;
  const stored = await findAttempt(id, client);
  // Closing a call is a second write, which must commit with the first.
  if (!stored || (quiet && stored.calls.some(isOpen))) return undefined;
  const fencedOut = fence && (stored.ownerId !== fence.ownerId || stored.epoch !== fence.epoch);
  if (stored.endedAt || fencedOut) return { stored, attempt: toAttempt(stored) };
  const attempt = await fold(client, stored, ending, options);
  const facts = factsOf(attempt);
  const recorded = await writeEnding(client, stored, attempt, facts);
  return recorded && { stored, attempt, facts: { ...facts, ...recorded } };
}

async function fold(client: Queryable, stored: ReadAttempt, ending: Ending, options: Options): Promise<Attempt> {
  const live = toAttempt(stored);
  const content = {
    ...live,
    toolCalls: (await closeCalls(client, stored.calls)).map(toToolCall),
    diagnostics: measure(stored, live, { ...live.diagnostics, ...options.diagnostics }),
  };
  const final = { ...content, ...verdict(content, ending), lastSeq: live.lastSeq + 1 };
  return { ...final, actions: allowedActions(final), structured: options.structured ?? live.structured };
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
  const { id, lastSeq, status, reason, outcome, toolCalls, structured, actions, diagnostics } = attempt;
  const fields = { status, reason, outcome, toolCalls, structured, actions, diagnostics };
  return { type: "attempt.end", attemptId: id, seq: lastSeq, ...fields } as AttemptEvent;
}
