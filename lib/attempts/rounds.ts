import { config } from "@/lib/config";
import { throughOutage } from "@/lib/db/errors";
import type { Turn } from "@/lib/db/generated/client";
import { type Guidance, narrowTools, readGuidance } from "@/lib/instructions/guidance";
import type { JsonSchema } from "@/lib/json/schema";
import type { Diagnostics, Structured } from "@/lib/protocol/attempt";
import { chainOf } from "@/lib/protocol/branch";
import type { Ending } from "@/lib/protocol/status";
import { estimateTokens, inputBudget } from "@/lib/providers/models";
import { streamRound } from "@/lib/providers/round";
import type { Model, RoundOptions, RoundRequest, RoundResult } from "@/lib/providers/types";
import { toolsFor } from "@/lib/tools/registry";
import type { Tool } from "@/lib/tools/tool";
import { fitting, messagesOf, pastTurns, type SizedTurn, sized } from "./history";
import { otherSideEffects, recordCalls, recordHeard } from "./ledger";
import type { AttemptLog } from "./log";
import { planCalls } from "./plan-calls";
import { attemptsAtTurns, callEvent, toAttempt } from "./read";
import { runCalls } from "./run-calls";
import type { StoredAttempt } from "./sql/read-attempts";
import { judgeStructured } from "./structured";
import { answerMessages, type Said } from "./transcript";

export type Job = {
  stored: StoredAttempt;
  turn: Turn;
  model: Model;
  /** Given if sending has read it already. */
  guidance?: Guidance;
  /** The conversation is known to need no title. */
  titled?: boolean;
  intercept?: RoundOptions["intercept"];
};

/** Asks the model, runs the tools that it asks for, and asks again, until the attempt ends or needs the person. */
export class Rounds {
  /** The attempt so far. It is not empty when the attempt goes on after an approval. */
  #own: Said;
  #usage: NonNullable<Diagnostics["usage"]>;
  #tools: Tool[] = [];
  #system = "";
  #past: SizedTurn[] = [];
  #siblings: Said[] = [];

  constructor(
    private readonly log: AttemptLog,
    private readonly job: Job,
  ) {
    const { text, refusal, diagnostics } = toAttempt(job.stored);
    this.#own = { ...job.stored, text, refusal };
    this.#usage = diagnostics.usage ?? { inputTokens: 0, outputTokens: 0 };
  }

  async run(): Promise<Ending | "needs approval"> {
    const { log } = this;
    const own = this.#own;
    await this.#prepare();
    for (;;) {
      if (own.calls.some(({ approval }) => approval === "pending")) return "needs approval";
      const { userId, conversationId, turnId } = this.job.stored;
      own.calls = await runCalls(own.calls, { log, tools: this.#tools, userId, conversationId, turnId });
      if (log.halted) return log.halted;
      if ((own.calls.at(-1)?.round ?? 0) >= config().tools.maxRounds)
        return { kind: "incomplete", reason: "tool_round_limit" };

      const round = await this.#ask();
      if (log.halted) return log.halted;
      if (round.calls.length > 0) await this.#record(round);
      if (round.ending.kind !== "completed" || round.calls.length === 0) return round.ending;
      if (round.calls.some(({ whole }) => !whole)) return { kind: "broken", reason: "cut_tool_call" };
    }
  }

  /** For an attempt that has completed. */
  async structured(): Promise<Structured | undefined> {
    const { stored, turn } = this.job;
    if (!turn.schema) return undefined;
    const chain = chainOf([...this.#siblings, this.#own], stored.id);
    return judgeStructured(stored.userId, turn.schema as JsonSchema, chain);
  }

  async #prepare(): Promise<void> {
    const { stored, turn, model } = this.job;
    const [toolbox, guidance, past, attempts] = await Promise.all([
      this.#patiently(() => toolsFor(model, stored.userId)),
      this.job.guidance ?? this.#patiently(() => readGuidance(stored.userId, turn.presetId)),
      this.#patiently(() => pastTurns(turn, model)),
      stored.kind === "initial" ? undefined : this.#patiently(() => attemptsAtTurns([turn.id])),
    ]);
    const { tools, unavailable } = narrowTools(toolbox, turn.presetId, guidance);
    this.#tools = tools;
    this.#system = guidance.system;
    this.#past = past;
    this.#siblings = attempts?.get(turn.id)?.filter(({ id }) => id !== stored.id) ?? [];
    if (this.#tools.length > 0) this.log.note({ toolsOffered: this.#tools.length });
    if (unavailable.length > 0) this.log.note({ unavailableToolServers: unavailable }, { show: true });
  }

  async #request(): Promise<{ request: RoundRequest; inputTokens: number }> {
    const { stored, turn, model } = this.job;
    const tools = this.#tools.map(({ name, description, parameters }) => ({ name, description, parameters }));
    const current = sized(turn, answerMessages([...this.#siblings, this.#own], stored.id, model.id, true), model);
    const needed = current.tokens + estimateTokens(this.#system + JSON.stringify(tools));
    const past = fitting(this.#past, inputBudget(model) - needed);
    if (past.length < turn.depth) this.log.note({ omittedTurns: turn.depth - past.length }, { show: true });

    const { messages, omittedImages } = await this.#patiently(() => messagesOf([...past, current], model));
    if (omittedImages > 0) this.log.note({ omittedImages }, { show: true });
    // Held to the schema, a continuation would start the value again.
    const schema = stored.continuesId ? undefined : ((turn.schema as JsonSchema | null) ?? undefined);
    return {
      request: {
        model,
        system: this.#system,
        messages,
        tools,
        schema,
        conversationId: stored.conversationId,
        attemptKind: stored.kind,
      },
      inputTokens: past.reduce((sum, { tokens }) => sum + tokens, needed),
    };
  }

  async #ask(): Promise<RoundResult> {
    const { log } = this;
    const own = this.#own;
    const { request, inputTokens } = await this.#request();
    const before = this.#usage;
    let heard: Promise<void> | undefined;

    const round = await streamRound(request, {
      signal: log.signal,
      intercept: this.job.intercept,
      onTries: (tries) => log.note({ tries }, { show: true }),
      onSource: (source) => {
        log.source?.resume();
        log.source = source;
      },
      onNamed: (responseId) => log.note({ responseId }),
      onAccepted: () => {
        // Until the provider says what it counted, which a broken stream never does, the usage is our estimate.
        this.#usage = { ...before, inputTokens: before.inputTokens + inputTokens, estimated: true };
        log.note({ usage: this.#usage });
        heard = this.#markHeard().catch(() => log.halt("storage_error"));
      },
      onDelta: (delta, providerSeq) => {
        if (delta.type === "text.delta") own.text += delta.delta;
        if (delta.type === "refusal.delta") own.refusal += delta.delta;
        log.appendDelta(delta, providerSeq);
      },
    });
    await heard;

    const { usage } = round.diagnostics;
    if (usage) {
      const { inputTokens, outputTokens } = usage;
      this.#usage = {
        ...before,
        inputTokens: before.inputTokens + inputTokens,
        outputTokens: before.outputTokens + outputTokens,
      };
    }
    log.note({ ...round.diagnostics, usage: this.#usage });
    return round;
  }

  async #markHeard(): Promise<void> {
    // Of an unknown call the model was told only that there is no result.
    const told = this.#own.calls.filter(({ heardAt, state }) => !heardAt && state !== "unknown");
    if (told.length === 0) return;
    const heardAt = new Date();
    const ids = told.map(({ id }) => id);
    await this.#patiently(() => recordHeard(ids, heardAt));
    for (const call of told) this.log.append(callEvent(Object.assign(call, { heardAt })));
  }

  async #record(round: RoundResult): Promise<void> {
    const { log, job } = this;
    const own = this.#own;
    // The text before a call is stored before the call is.
    await log.flush();
    const others = await this.#patiently(() => otherSideEffects(own.id, job.turn));
    const calls = await planCalls(round, {
      userId: job.stored.userId,
      attemptId: own.id,
      turnId: job.turn.id,
      textOffset: own.text.length,
      tools: this.#tools,
      own: own.calls,
      others,
    });
    if (log.lost || !(await this.#patiently(() => recordCalls(log.fence, calls)))) return log.abandon();
    own.calls = [...own.calls, ...calls];
    for (const call of calls) log.append(callEvent(call));
  }

  #patiently<T>(work: () => Promise<T>): Promise<T> {
    return throughOutage(work, this.log.signal);
  }
}
