import { randomUUID } from "node:crypto";
import { checkImages, checkLength } from "@/lib/attachments/for-model";
import { claimAttachments } from "@/lib/attachments/store";
import type { Queryable } from "@/lib/db/client";
import type { Turn } from "@/lib/db/generated/client";
import { readGuidance } from "@/lib/instructions/guidance";
import { type JsonSchema, schemaProblems } from "@/lib/json/schema";
import type { Attachment } from "@/lib/protocol/attachment";
import type { Attempt } from "@/lib/protocol/attempt";
import { ApiError, notFound } from "@/lib/protocol/error";
import { isFinal } from "@/lib/protocol/status";
import { hasOutput } from "@/lib/protocol/verdict";
import { estimateTokens, resolveModel } from "@/lib/providers/models";
import { beginAttempt, type RequestKey } from "./begin";
import { endAttempt } from "./end";
import { modelOf, ownAttempt, toAttempt } from "./read";
import { runtime } from "./runtime";

type Asker = { userId: string; requestKey?: RequestKey };

/** An edited turn keeps its files and its preset, unless it names others. */
export type NewTurn = {
  text: string;
  model?: string;
  /** For when neither the turn nor its preset names a model. */
  defaultModel?: string;
  editOf?: string;
  /** The attempt that the sender sees last, or null if they see none. */
  follows?: string | null;
  schema?: JsonSchema;
  attachments?: string[];
  presetId?: string | null;
};

export async function sendTurn(asker: Asker, conversationId: string, input: NewTurn): Promise<Attempt> {
  if (input.schema) await checkSchema(asker.userId, input.schema);
  const guidance = input.presetId ? await readGuidance(asker.userId, input.presetId) : undefined;
  const model = await resolveModel(input.model ?? guidance?.preset?.model ?? input.defaultModel);
  return beginAttempt({
    ...asker,
    conversationId,
    plan: async (tx, { headAttemptId, headDepth }) => {
      if (guidance && !guidance.preset) throw notFound("preset");
      if (!input.editOf && input.follows !== undefined && input.follows !== headAttemptId) {
        const message = "This conversation has changed, so your message was not sent. Check it, then send again.";
        throw new ApiError(409, "conversation_changed", message);
      }
      const base = input.editOf
        ? await editedTurn(tx, conversationId, input.editOf)
        : { followsId: headAttemptId, depth: (headDepth ?? -1) + 1, attachments: [], presetId: null };
      const kept = base.attachments as Attachment[];
      const attachments = input.attachments
        ? await claimAttachments(tx, { ...asker, conversationId }, input.attachments)
        : kept;
      if (attachments.length === 0 && input.text.trim() === "") {
        throw new ApiError(400, "invalid_request", "text: The message is empty.");
      }
      // An image that the conversation already holds must not keep it from a model that takes none.
      checkImages(
        attachments.filter(({ id }) => !kept.some((file) => file.id === id)),
        model,
      );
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
      return { kind: "initial", continuesId: null, turn, model, guidance };
    },
  });
}

/** Retry and Continue: a new attempt at the same turn, which leaves the old one as it is. */
export async function followAttempt(
  asker: Asker,
  id: string,
  kind: "retry" | "continue",
  modelId?: string,
): Promise<Attempt> {
  const stored = await ownAttempt(asker.userId, id);
  const model = await (modelId ? resolveModel(modelId) : modelOf(stored));
  return beginAttempt({
    ...asker,
    conversationId: stored.conversationId,
    plan: async (tx) => {
      const attempt = toAttempt(stored);
      if (!attempt.actions.includes(kind)) throw whyNot(attempt);
      const turn = await tx.turn.findUniqueOrThrow({ where: { id: stored.turnId } });
      checkLength(turn.attachments as Attachment[], model, estimateTokens(turn.text));
      // A retry of a continuation continues the same earlier attempt.
      return { kind, continuesId: kind === "continue" ? id : stored.continuesId, turn, model };
    },
  });
}

export async function stopAttempt(userId: string, id: string): Promise<Attempt> {
  await ownAttempt(userId, id);
  const { diagnostics } = runtime().writer.logs.get(id) ?? {};
  const attempt = await endAttempt(runtime(), id, { kind: "cancelled", reason: "stopped_by_user" }, { diagnostics });
  if (!attempt) throw notFound("attempt");
  return attempt;
}

async function checkSchema(userId: string, schema: JsonSchema): Promise<void> {
  const [problem] = await schemaProblems(userId, schema);
  if (problem) throw new ApiError(400, "invalid_schema", problem);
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
