import { randomUUID } from "node:crypto";
import type { Queryable } from "@/lib/db/client";
import type { Turn } from "@/lib/db/generated/client";
import type { Attempt } from "@/lib/protocol/attempt";
import { ApiError, notFound } from "@/lib/protocol/error";
import { isFinal } from "@/lib/protocol/status";
import { hasOutput } from "@/lib/protocol/verdict";
import { resolveModel } from "@/lib/providers/models";
import { compileSchema, type JsonSchema } from "@/lib/tools/json-schema";
import { beginAttempt, type RequestKey } from "./begin";
import { endAttempt } from "./end";
import { modelOf, ownAttempt, toAttempt } from "./read";
import { runtime } from "./runtime";

type Asker = { userId: string; requestKey?: RequestKey };

export type NewTurn = { text: string; model?: string; editOf?: string; schema?: JsonSchema };

export async function sendTurn(asker: Asker, conversationId: string, input: NewTurn): Promise<Attempt> {
  if (input.schema) checkSchema(input.schema);
  const model = await resolveModel(input.model);
  return beginAttempt({
    ...asker,
    conversationId,
    plan: async (tx, { headAttemptId, headDepth }) => {
      const { followsId, depth } = input.editOf
        ? await editedTurn(tx, conversationId, input.editOf)
        : { followsId: headAttemptId, depth: (headDepth ?? -1) + 1 };
      const said = { text: input.text, schema: (input.schema ?? null) as Turn["schema"], createdAt: new Date() };
      const turn = { id: randomUUID(), conversationId, followsId, depth, ...said };
      return { kind: "initial", continuesId: null, turn, model };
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

function checkSchema(schema: JsonSchema): void {
  try {
    compileSchema(schema);
  } catch (error) {
    throw new ApiError(400, "invalid_schema", `The JSON Schema cannot be used: ${(error as Error).message}`);
  }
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
