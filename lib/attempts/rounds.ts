import { config } from "@/lib/config";
import { retryDuringOutage } from "@/lib/db/errors";
import type { Turn } from "@/lib/db/generated/client";
import type { JsonSchema } from "@/lib/json/schema";
import { Ledger } from "@/lib/ledger/ledger";
import type { AttemptLog } from "@/lib/log/attempt-log";
import type { StoredAttempt } from "@/lib/log/read-attempts";
import { toAttempt } from "@/lib/log/to-attempt";
import { withOllamaFacts } from "@/lib/models/ollama";
import type { Answer } from "@/lib/prompt/messages";
import { loadPrompt, type RoundInput } from "@/lib/prompt/prompt";
import type { Structured } from "@/lib/protocol/attempt";
import { chainOf } from "@/lib/protocol/branch";
import type { Ending } from "@/lib/protocol/status";
import { withLearnedWindow } from "@/lib/providers/capabilities";
import { estimateTokens, inputBudget } from "@/lib/providers/context-window";
import type { Citation, Model, RoundResult } from "@/lib/providers/types";
import { logRound } from "./log-round";
import { judgeStructured } from "./structured";

export type Job = {
  stored: StoredAttempt;
  turn: Turn;
  model: Model;
  /** Takes the place of `runRounds`, for a caller that brings its own prompt and runs its own tools. */
  run?: (log: AttemptLog, job: Job) => Promise<Result>;
};

export type Result = { ending: Ending; structured?: Structured } | "needs approval";

/** Asks the model, runs the tools that it asks for, and asks again. Throws once the log is no longer open. */
export async function runRounds(log: AttemptLog, { stored, turn, model }: Job): Promise<Result> {
  const { signal } = log;
  const fitted = withLearnedWindow(await withOllamaFacts(model, signal), stored.conversationId);
  const prompt = await retryDuringOutage(() => loadPrompt(stored, turn, fitted), signal);
  const ledger = new Ledger(log, turn, prompt.tools, stored.calls);
  // After an approval the attempt goes on from what is stored.
  const { text, refusal, diagnostics, sources } = toAttempt(stored);
  const answer = { ...stored, text, refusal, citations: sources.filter((source) => source.type === "url") };
  Object.assign(log.diagnostics, diagnostics);
  if (prompt.toolsOffered > 0) log.note({ toolsOffered: prompt.toolsOffered });

  for (;;) {
    if (ledger.calls.some(({ approval }) => approval === "pending")) return "needs approval";
    await ledger.runRequested();
    signal.throwIfAborted();
    answer.calls = ledger.calls;
    const rounds = ledger.calls.at(-1)?.round ?? 0;
    if (rounds >= config().tools.maxRounds) return { ending: { kind: "incomplete", reason: "tool_round_limit" } };

    const input = await retryDuringOutage(() => prompt.forRound(answer), signal);
    const round = await ask(log, ledger, input, answer);
    signal.throwIfAborted();
    if (round.calls.length > 0) await ledger.record(round, answer.text.length);

    const { ending, calls } = round;
    if (ending.kind !== "completed") return { ending };
    if (calls.some(({ whole }) => !whole)) return { ending: { kind: "broken", reason: "cut_tool_call" } };
    if (calls.length > 0) continue;
    if (!turn.schema) return { ending };
    const chain = chainOf([...prompt.siblings, answer], stored.id);
    return { ending, structured: await judgeStructured(stored.userId, turn.schema as JsonSchema, chain) };
  }
}

/** One round. Its deltas go into the log, and into `answer` for the next round's request. */
async function ask(
  log: AttemptLog,
  ledger: Ledger,
  input: RoundInput,
  answer: Answer & { citations: Citation[] },
): Promise<RoundResult> {
  const { request, inputTokens, sources, omissions } = input;
  let heard: Promise<void> | undefined;
  if (Object.keys(omissions).length > 0) log.note(omissions, { show: true });
  const logSources = (): void => log.append({ type: "attempt.sources", sources: [...sources, ...answer.citations] });

  const round = await logRound(log, request, inputTokens, {
    onAccepted: () => {
      if (sources.length > 0) logSources();
      heard = ledger.markHeard().catch(() => log.stop("storage_error"));
    },
    onDelta: (delta) => {
      if (delta.type === "text.delta") answer.text += delta.delta;
      if (delta.type === "refusal.delta") answer.refusal += delta.delta;
    },
  });
  await heard;
  if (round.citations) {
    answer.citations.push(...round.citations.filter(({ url }) => !answer.citations.some((known) => known.url === url)));
    logSources();
  }

  const share = (inputTokens + estimateTokens(answer.text)) / inputBudget(request.model);
  if (share >= 0.5) log.note({ windowUsed: Math.min(Math.round(share * 100) / 100, 1) });
  return round;
}
