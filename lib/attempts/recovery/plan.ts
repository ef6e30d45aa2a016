import { config, modelSettings } from "@/lib/config";
import type { Queryable } from "@/lib/db/client";
import { otherSideEffects } from "@/lib/ledger/records";
import type { ReadAttempt } from "@/lib/log/read-attempts";
import type { Attempt, Diagnostics, Recovery } from "@/lib/protocol/attempt";
import { hasOutput, isUnknown } from "@/lib/protocol/verdict";
import { allowsModel, deniedTo } from "@/lib/team/access";
import { passingFault } from "./faults";
import type { RunMember } from "./records";

/** The longest wait before each recovery of a run, of which there are no more than these. */
const waitsMs = [500, 4000, 16_000];
/** After this long the person no longer expects the answer to move. */
export const maxDelayMs = 600_000;

const causes = {
  limit: `It was tried again ${waitsMs.length} times, and broke each time.`,
  no_progress: "The last try added nothing, so the answer may already be whole.",
  outcome_unknown: "Nobody knows yet whether a tool call took effect.",
  long_wait: "The provider asks for too long a wait.",
  overdue: "The server could not get to it within ten minutes.",
};

export function gaveUp(code: keyof typeof causes): Recovery {
  return { state: "gave_up", code, message: causes[code] };
}

/** Decides what follows an attempt's ending, in the transaction that stores it. `earlier` is the rest of its run. */
export async function planRecovery(
  tx: Queryable,
  stored: ReadAttempt,
  ended: Attempt,
  earlier: RunMember[],
): Promise<Recovery | null> {
  const fault = stored.recover && config().settings.HOLDFAST_RECOVERY && passingFault(ended);
  if (!fault) return null;

  const turn = await tx.turn.findUniqueOrThrow({ where: { id: stored.turnId } });
  const calls = [...ended.toolCalls, ...(await otherSideEffects(stored.id, turn, tx))];
  if (calls.some(isUnknown)) return gaveUp("outcome_unknown");
  const longestMs = waitsMs[earlier.length];
  if (longestMs === undefined) return gaveUp("limit");
  // Asked to go on with an answer that was whole, a model has nothing to say.
  if (fault === "stream" && ended.continuesId && !turn.schema && !hasOutput(ended)) return gaveUp("no_progress");

  const run = [...earlier, { ...stored, endedAt: stored.readAt, diagnostics: ended.diagnostics }];
  const model = fault === "server" ? stored.model : await nextModel(tx, stored, earlier[0]?.model ?? stored.model);
  // Jitter keeps the answers that broke together from returning together.
  const backoffMs = longestMs * (0.5 + Math.random() / 2);
  const at = Math.max(+stored.readAt + backoffMs, ...run.filter((one) => one.model === model).map(retryAfter));
  if (at - +stored.readAt > maxDelayMs) return gaveUp("long_wait");

  // Half a JSON value is seldom continued well.
  const kind = hasOutput(ended) && !turn.schema ? "continue" : "retry";
  return { state: "due", at: new Date(at).toISOString(), kind, model };
}

/** The chosen model's fallbacks that the person may use, each in turn, and then that model again. */
async function nextModel(tx: Queryable, { userId, model }: ReadAttempt, chosen: string): Promise<string> {
  const { fallback = [] } = modelSettings(chosen);
  const denied = fallback.length > 0 ? await deniedTo(userId, tx) : [];
  const models = [...new Set([chosen, ...fallback.filter((id) => allowsModel(denied, id))])];
  return models[models.indexOf(model) + 1] ?? chosen;
}

/** The time before which this attempt's provider asked not to be called again. */
function retryAfter({ endedAt, diagnostics }: RunMember): number {
  return Number(endedAt) + ((diagnostics as Diagnostics).retryAfterMs ?? 0);
}
