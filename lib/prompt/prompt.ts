import type { Turn } from "@/lib/db/generated/client";
import { narrowTools, readGuidance } from "@/lib/instructions/guidance";
import type { JsonSchema } from "@/lib/json/schema";
import { type AttemptRow, attemptsAtTurns } from "@/lib/log/read-attempts";
import type { Diagnostics, Source } from "@/lib/protocol/attempt";
import { estimateTokens, inputBudget } from "@/lib/providers/context-window";
import type { Model, RoundRequest } from "@/lib/providers/types";
import { toolsFor } from "@/lib/tools/registry";
import type { Tool } from "@/lib/tools/tool";
import { fitting, messagesOf, pastTurns, sized } from "./history";
import { type Answer, answerMessages } from "./messages";

/** One round's request, with what it holds and what it had to leave out. */
export type RoundInput = { request: RoundRequest; inputTokens: number; sources: Source[]; omissions: Diagnostics };

/** What the model is given in one attempt. It is read once, and then makes each round's request. */
export type Prompt = {
  tools: Tool[];
  /** The other attempts at the turn. */
  siblings: Answer[];
  forRound(answer: Answer): Promise<RoundInput>;
};

export async function loadPrompt(attempt: AttemptRow, turn: Turn, model: Model): Promise<Prompt> {
  const { id, userId, conversationId, kind } = attempt;
  const [toolbox, guidance, past, attempts] = await Promise.all([
    toolsFor(model, userId),
    readGuidance(userId, turn.presetId),
    pastTurns(turn, model),
    kind === "initial" ? undefined : attemptsAtTurns([turn.id]),
  ]);
  const { system } = guidance;
  const { tools, unavailable } = narrowTools(toolbox, turn.presetId, guidance);
  const offers = tools.map(({ name, description, parameters }) => ({ name, description, parameters }));
  const siblings = attempts?.get(turn.id)?.filter((other) => other.id !== id) ?? [];
  // Held to the schema, a continuation would start the value again.
  const schema = attempt.continuesId ? undefined : ((turn.schema as JsonSchema | null) ?? undefined);

  async function forRound(answer: Answer): Promise<RoundInput> {
    const current = sized(turn, answerMessages([...siblings, answer], id, model.id, !model.provider.prefill), model);
    const needed = current.tokens + estimateTokens(system + JSON.stringify(offers));
    const kept = fitting(past, inputBudget(model) - needed);
    const { messages, sent, omittedImages } = await messagesOf([...kept, current], model);
    const omittedTurns = turn.depth - kept.length;
    return {
      request: { model, system, messages, tools: offers, schema, attempt: { kind, conversationId } },
      inputTokens: kept.reduce((sum, { tokens }) => sum + tokens, needed),
      sources: sent.map((file) => ({ type: "file", attachmentId: file.id, name: file.name, places: null })),
      omissions: {
        ...(omittedTurns > 0 && { omittedTurns }),
        ...(omittedImages > 0 && { omittedImages }),
        ...(unavailable.length > 0 && { unavailableToolServers: unavailable }),
      },
    };
  }

  return { tools, siblings, forRound };
}
