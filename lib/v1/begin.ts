import { hash, randomUUID } from "node:crypto";
import { stringify as canonical } from "safe-stable-stringify";
import { beginAttempt } from "@/lib/attempts/begin";
import { logRound } from "@/lib/attempts/log-round";
import type { Job, Result } from "@/lib/attempts/rounds";
import { retryDuringOutage } from "@/lib/db/errors";
import type { Turn } from "@/lib/db/generated/client";
import { idempotencyKey } from "@/lib/http/attempts";
import type { Call } from "@/lib/http/route";
import { planCalls } from "@/lib/ledger/plan-calls";
import { recordCalls } from "@/lib/ledger/records";
import type { AttemptLog } from "@/lib/log/attempt-log";
import { withOllamaFacts } from "@/lib/models/ollama";
import type { Attempt } from "@/lib/protocol/attempt";
import { requestTokens } from "@/lib/providers/context-window";
import type { RoundRequest } from "@/lib/providers/types";
import type { Ask } from "./ask";
import { historyOf } from "./history";
import { findModel } from "./models";
import { spellOptions } from "./options";
import { createConversation } from "./records";

/** Begins the attempt for a request, or gives the one that its `Idempotency-Key` began. */
export async function beginResponse({ request, runtime, user, body: ask }: Call<Ask>): Promise<Attempt> {
  const model = await findModel(ask.model, user.denied);
  const { response_format: format } = ask.options;
  const limit = Math.min(ask.maxTokens ?? Infinity, model.maxOutputTokens ?? Infinity);
  const round: RoundRequest = {
    model: limit < Infinity ? { ...model, maxOutputTokens: limit } : model,
    ...(await historyOf(user.id, ask, model)),
    tools: ask.tools,
    schema: format?.type === "json_schema" ? format.schema : undefined,
    verbatim: spellOptions(ask, model),
  };

  const key = idempotencyKey(request);
  const idempotency = key ? { key: `v1:${key}`, hash: hashOf(ask, round.verbatim) } : undefined;
  const conversationId = randomUUID();
  return beginAttempt(
    runtime,
    { userId: user.id, idempotency },
    (tx) => createConversation(tx, conversationId, user.id, ask.background),
    async () => ({
      kind: "initial",
      continuesId: null,
      effort: null,
      recover: false,
      automatic: false,
      turn: emptyTurn(conversationId),
      model,
      run: (log, job) => runRound(log, job, round),
    }),
  );
}

/** One round, whose calls are stored for the caller and never run. */
async function runRound(log: AttemptLog, { stored, turn }: Job, request: RoundRequest): Promise<Result> {
  const { signal, fence, userId } = log;
  const model = await withOllamaFacts(request.model, signal);
  const round = await logRound(log, { ...request, model }, requestTokens(request));
  signal.throwIfAborted();
  if (round.citations) log.append({ type: "attempt.sources", sources: round.citations });
  if (round.ending.kind !== "completed" || round.calls.length === 0) return { ending: round.ending };
  if (round.calls.some(({ whole }) => !whole)) return { ending: { kind: "broken", reason: "cut_tool_call" } };

  const plan = { userId, attemptId: stored.id, turnId: turn.id, textOffset: 0, tools: [], own: [], others: [] };
  const calls = (await planCalls(round, plan)).map((call) => ({ ...call, state: "abandoned", result: null }) as const);
  await retryDuringOutage(() => recordCalls(fence, calls), signal);
  return { ending: round.ending };
}

function emptyTurn(conversationId: string): Turn {
  const nothing = { text: "", schema: null, attachments: [], presetId: null };
  return { id: randomUUID(), conversationId, followsId: null, depth: 0, createdAt: new Date(), ...nothing };
}

/** Of what decides the answer. An image counts by its own hash, since its bytes would each be written as a number. */
function hashOf({ api, model, items, tools, maxTokens, background }: Ask, options: unknown): string {
  const hashed = items.map((item) =>
    item.role === "user" ? { ...item, images: item.images.map(({ data }) => hash("sha256", data)) } : item,
  );
  return hash("sha256", canonical([api, model, hashed, tools, maxTokens, background, options]));
}
