import { randomUUID } from "node:crypto";
import { claimAttachments } from "@/lib/attachments/store";
import { checkImages, checkLength } from "@/lib/attachments/suitability";
import { db, type Queryable } from "@/lib/db/client";
import type { Turn } from "@/lib/db/generated/client";
import { readGuidance } from "@/lib/instructions/guidance";
import { type JsonSchema, schemaProblems } from "@/lib/json/schema";
import { ownAttempt, type StoredAttempt } from "@/lib/log/read-attempts";
import { toAttempt } from "@/lib/log/to-attempt";
import { builtInModel, resolveModel } from "@/lib/models/list";
import type { Attachment } from "@/lib/protocol/attachment";
import type { Attempt, Effort } from "@/lib/protocol/attempt";
import { ApiError, notFound } from "@/lib/protocol/error";
import { type CancelReason, isFinal } from "@/lib/protocol/status";
import { hasOutput } from "@/lib/protocol/verdict";
import { estimateTokens } from "@/lib/providers/context-window";
import type { Model } from "@/lib/providers/types";
import { type Asker, beginAttempt, type Planned } from "./begin";
import { endAttempt } from "./end";
import { settleRecovery, successorOf } from "./recovery/records";
import type { Runtime } from "./runtime";
import type { AdmissionState } from "./sql/lock-conversation";

/** An edited turn keeps its files and its preset, unless it names others. */
export type NewTurn = {
  text: string;
  model?: string | Model;
  /** For when neither the turn nor its preset names a model. */
  defaultModel?: string;
  effort?: Effort | null;
  editOf?: string;
  /** The attempt that the sender sees last, or null if they see none. */
  follows?: string | null;
  schema?: JsonSchema;
  attachments?: string[];
  presetId?: string | null;
  /** Have the server finish the answer, should it break. */
  recover?: boolean;
};

export async function sendTurn(
  runtime: Runtime,
  asker: Asker,
  conversationId: string,
  input: NewTurn,
): Promise<Attempt> {
  return beginAttempt(runtime, asker, conversationId, await planTurn(asker.userId, conversationId, input));
}

/** Checks what it can of a turn at once, and the rest under the conversation's lock. */
export async function planTurn(
  userId: string,
  conversationId: string,
  input: NewTurn,
): Promise<(tx: Queryable, state: AdmissionState) => Promise<Planned>> {
  const [schemaProblem] = input.schema ? await schemaProblems(userId, input.schema) : [];
  if (schemaProblem) throw new ApiError(400, "invalid_schema", schemaProblem);
  const guidance = input.presetId ? await readGuidance(userId, input.presetId) : undefined;
  const chosen = input.model ?? guidance?.preset?.model ?? input.defaultModel;
  const model = typeof chosen === "object" ? chosen : await resolveModel(chosen);
  return async (tx, { headAttemptId, headDepth }) => {
    if (guidance && !guidance.preset) throw notFound("preset");
    if (!input.editOf && input.follows !== undefined && !(await leadsTo(tx, input.follows, headAttemptId))) {
      const message = "This conversation has changed, so your message was not sent. Check it, then send again.";
      throw new ApiError(409, "conversation_changed", message);
    }
    const base = input.editOf
      ? await editedTurn(tx, conversationId, input.editOf)
      : { followsId: headAttemptId, depth: (headDepth ?? -1) + 1, attachments: [], presetId: null };
    const kept = base.attachments as Attachment[];
    const attachments = input.attachments
      ? await claimAttachments(tx, { userId, conversationId }, input.attachments)
      : kept;
    if (attachments.length === 0 && input.text.trim() === "") {
      throw new ApiError(400, "invalid_request", "text: The message is empty.");
    }
    // An image that the conversation already holds must not keep it from a model that takes none.
    const added = attachments.filter(({ id }) => !kept.some((file) => file.id === id));
    await checkImages(added, model, tx);
    checkLength(attachments, model, estimateTokens(input.text));

    const turn: Turn = {
      id: randomUUID(),
      conversationId,
      followsId: base.followsId,
      depth: base.depth,
      text: input.text,
      schema: (input.schema ?? null) as Turn["schema"],
      attachments,
      presetId: input.presetId === undefined ? base.presetId : input.presetId,
      createdAt: new Date(),
    };
    const { effort = null, recover = false } = input;
    return { kind: "initial", continuesId: null, turn, model, effort, recover, automatic: false };
  };
}

/** Whether the tip is the attempt that the sender saw, or only has recoveries of it that they have not seen yet. */
async function leadsTo(tx: Queryable, seenId: string | null, headId: string | null): Promise<boolean> {
  if (seenId === headId) return true;
  const next = seenId && (await successorOf(tx, seenId));
  return next !== null && leadsTo(tx, next, headId);
}

/** Retry and Continue: a new attempt at the same turn, which leaves the old one as it is. */
export async function followAttempt(
  runtime: Runtime,
  asker: Asker,
  id: string,
  kind: "retry" | "continue",
  options: { model?: string; effort?: Effort | null; recover?: boolean } = {},
): Promise<Attempt> {
  const stored = await ownAttempt(asker.userId, id);
  const model = await (options.model ? resolveModel(options.model) : modelOf(stored));
  return beginAttempt(runtime, asker, stored.conversationId, async (tx) => ({
    ...(await planFollowUp(tx, stored, kind, model)),
    effort: options.effort === undefined ? stored.effort : options.effort,
    recover: options.recover ?? stored.recover,
  }));
}

export async function planFollowUp(
  tx: Queryable,
  stored: StoredAttempt,
  kind: "retry" | "continue",
  model: Model,
): Promise<Planned> {
  const attempt = toAttempt(stored);
  if (!attempt.actions.includes(kind)) throw whyNot(attempt);
  const turn = await tx.turn.findUniqueOrThrow({ where: { id: stored.turnId } });
  checkLength(turn.attachments as Attachment[], model, estimateTokens(turn.text));
  // A retry of a continuation continues the same earlier attempt.
  const continuesId = kind === "continue" ? stored.id : stored.continuesId;
  return { kind, continuesId, turn, model, effort: stored.effort, recover: stored.recover, automatic: false };
}

/** Stops the answer wherever it has got to: in this attempt, in the wait for its recovery, or in a recovery. */
export async function stopAttempt(
  runtime: Runtime,
  userId: string,
  id: string,
  reason: CancelReason = "stopped_by_user",
): Promise<Attempt> {
  await ownAttempt(userId, id);
  for (let next: string | null = id; next; next = await successorOf(db(), next)) {
    const { diagnostics } = runtime.writer.logs.get(next) ?? {};
    await endAttempt(runtime, next, { kind: "cancelled", reason }, { diagnostics });
    await settleRecovery(db(), next, { state: "cancelled" });
  }
  return toAttempt(await ownAttempt(userId, id));
}

/** The model for more work on an attempt. A built-in one serves even where real providers have taken its place. */
export async function modelOf({ model, imported }: Pick<Attempt, "model" | "imported">): Promise<Model> {
  // An imported attempt's model is usually not one of ours.
  if (imported) return resolveModel(model).catch(() => resolveModel(undefined));
  return builtInModel(model) ?? resolveModel(model);
}

async function editedTurn(tx: Queryable, conversationId: string, id: string): Promise<Turn> {
  const turn = await tx.turn.findFirst({ where: { id, conversationId } });
  if (!turn) throw notFound("turn in this conversation");
  return turn;
}

function whyNot(attempt: Attempt): ApiError {
  if (!isFinal(attempt.status)) return new ApiError(409, "attempt_live", "This answer is still in progress.");
  if (!hasOutput(attempt)) return new ApiError(409, "no_output", "There is no output to continue from. Use Retry.");
  return new ApiError(409, "outcome_unknown", "A tool call's outcome is unknown. Say whether it happened first.");
}
