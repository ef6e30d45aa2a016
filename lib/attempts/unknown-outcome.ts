import { db } from "@/lib/db/client";
import { executeCall } from "@/lib/ledger/execute-call";
import { whyInvalid } from "@/lib/ledger/plan-calls";
import { type OwnCall, ownCall } from "@/lib/ledger/records";
import { ownAttempt } from "@/lib/log/read-attempts";
import { toAttempt } from "@/lib/log/to-attempt";
import type { Attempt } from "@/lib/protocol/attempt";
import { ApiError } from "@/lib/protocol/error";
import { truncate } from "@/lib/protocol/text";
import { isInDoubt } from "@/lib/protocol/verdict";
import { toolsFor } from "@/lib/tools/registry";
import { modelOf } from "./commands";
import type { Runtime } from "./runtime";

// The two ways in which a person settles a side effect whose outcome is unknown. Both apply only while it is
// unknown, so neither can overwrite a result, and a second click does nothing.

export async function resolveCall(userId: string, id: string, happened: boolean): Promise<Attempt> {
  const { attemptId } = await unsettledCall(userId, id);
  const data = happened
    ? ({ state: "succeeded", result: "The user confirmed that this happened. Its result was lost." } as const)
    : ({ state: "failed", result: "The user confirmed that this did not happen.", claimedKey: null } as const);
  await db().toolCall.updateMany({
    where: { id, state: "unknown" },
    data: { ...data, resolved: true, noEffect: !happened, heardAt: null },
  });
  return toAttempt(await ownAttempt(userId, attemptId));
}

export type Rerun = {
  /** The call's `reruns` as the person saw it. If it has run again since, nothing runs. */
  reruns?: number;
  /** The person has been warned of a later call, and wants this one as well. */
  anyway?: boolean;
};

export async function rerunCall(
  runtime: Runtime,
  userId: string,
  id: string,
  { reruns, anyway }: Rerun = {},
): Promise<Attempt> {
  const call = await unsettledCall(userId, id);
  const { attempt } = call;
  if (attempt.imported) {
    throw new ApiError(409, "imported", "An imported call cannot be run. Say whether it happened.");
  }
  if (call.state !== "unknown") return toAttempt(await ownAttempt(userId, attempt.id));
  if (!call.claimedKey) {
    throw new ApiError(409, "already_rerun", "A later attempt has run this call again. Say whether this one happened.");
  }
  if (!anyway) await warnOfLaterCall(call);

  runtime.checkRoom();
  const { tools } = await toolsFor(await modelOf(attempt), userId);
  const tool = tools.find((offered) => offered.id === call.toolId);
  if (!tool) throw new ApiError(409, "tool_unavailable", `The tool ${call.name} is not available just now.`);
  const invalid = await whyInvalid(tool, call.arguments, userId);
  if (invalid) throw new ApiError(409, "invalid_arguments", invalid);

  const { count } = await db().toolCall.updateMany({
    where: { id, state: "unknown", claimedKey: { not: null }, reruns: reruns ?? call.reruns },
    data: { state: "started", rerunBy: runtime.processId, reruns: { increment: 1 } },
  });
  const context = { userId, conversationId: attempt.conversationId, signal: new AbortController().signal };
  if (count > 0) await runtime.track(attempt.id, executeCall(tool, call, context));
  return toAttempt(await ownAttempt(userId, attempt.id));
}

/** The model may have asked again in other words, and the old call's card does not show that. */
async function warnOfLaterCall({ toolId, round, attempt }: OwnCall): Promise<void> {
  const { conversationId, followsId } = attempt.turn;
  const laterCalls = await db().toolCall.findMany({
    where: {
      toolId,
      reused: false,
      OR: [
        { attemptId: attempt.id, round: { gt: round } },
        { attempt: { createdAt: { gt: attempt.createdAt }, turn: { conversationId, followsId } } },
      ],
    },
  });
  const later = laterCalls.find(({ state }) => state === "succeeded") ?? laterCalls.find(isInDoubt);
  if (!later) return;
  const outcome = later.state === "succeeded" ? "succeeded" : "may have taken effect";
  const message = `A later call to ${later.name} ${outcome}, with ${truncate(later.arguments, 500)}. Running this one may do the same thing twice.`;
  throw new ApiError(409, "later_call", message);
}

async function unsettledCall(userId: string, id: string): Promise<OwnCall> {
  const call = await ownCall(userId, id);
  if (!call.sideEffects) throw new ApiError(409, "no_side_effects", "This tool only reads. Use Retry or Continue.");
  if (!call.attempt.endedAt) throw new ApiError(409, "attempt_live", "Wait for this answer to end, or stop it.");
  return call;
}
