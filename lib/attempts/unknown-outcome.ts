import { db } from "@/lib/db/client";
import type { Attempt, Diagnostics } from "@/lib/protocol/attempt";
import { ApiError } from "@/lib/protocol/error";
import { toolsFor } from "@/lib/tools/registry";
import { executeCall } from "./execute-call";
import { modelOf, ownAttempt, ownCall, toAttempt } from "./read";
import { runtime } from "./runtime";

// The two ways in which a person settles a side effect whose outcome is unknown. Both apply only while it is
// unknown, so neither can overwrite a result, and a second click does nothing.

export async function resolveCall(userId: string, id: string, happened: boolean): Promise<Attempt> {
  const { attemptId } = await unsettledCall(userId, id);
  await db().toolCall.updateMany({
    where: { id, state: "unknown" },
    data: happened
      ? { resolved: true, state: "succeeded", result: "The user confirmed that this happened. Its result was lost." }
      : { resolved: true, state: "failed", result: "The user confirmed that this did not happen.", claimedKey: null },
  });
  return toAttempt(await ownAttempt(userId, attemptId));
}

export async function rerunCall(userId: string, id: string): Promise<Attempt> {
  const { attempt, ...call } = await unsettledCall(userId, id);
  if ((attempt.diagnostics as Diagnostics).importedFrom) {
    throw new ApiError(409, "imported", "An imported call cannot be run. Say whether it happened.");
  }
  runtime().checkRoom();
  const { tools } = await toolsFor(await modelOf(attempt), userId);
  const tool = tools.find((offered) => offered.id === call.toolId);
  if (!tool) throw new ApiError(409, "tool_unavailable", `The tool ${call.name} is not available just now.`);
  if (call.state === "unknown" && !call.claimedKey) {
    throw new ApiError(409, "already_rerun", "A later attempt has run this call again. Say whether this one happened.");
  }

  const { count } = await db().toolCall.updateMany({
    where: { id, state: "unknown", claimedKey: { not: null } },
    data: { state: "started", rerunBy: runtime().processId },
  });
  const context = { userId, conversationId: attempt.conversationId, signal: new AbortController().signal };
  if (count > 0) await runtime().track(attempt.id, executeCall(tool, call, context));
  return toAttempt(await ownAttempt(userId, attempt.id));
}

async function unsettledCall(userId: string, id: string): ReturnType<typeof ownCall> {
  const call = await ownCall(userId, id);
  if (!call.sideEffects) throw new ApiError(409, "no_side_effects", "This tool only reads. Use Retry or Continue.");
  if (!call.attempt.endedAt) throw new ApiError(409, "attempt_live", "Wait for this answer to end, or stop it.");
  return call;
}
