import type { Turn } from "@/lib/db/generated/client";
import { narrowTools, readGuidance } from "@/lib/instructions/guidance";
import type { JsonSchema } from "@/lib/json/schema";
import { type AttemptRow, attemptsAtTurns } from "@/lib/log/read-attempts";
import { maxImages } from "@/lib/protocol/attachment-limits";
import type { Diagnostics, Source } from "@/lib/protocol/attempt";
import { chainOf } from "@/lib/protocol/branch";
import { takesTools } from "@/lib/providers/capabilities";
import { estimateTokens, inputBudget } from "@/lib/providers/context-window";
import type { Message, Model, RoundRequest, ToolOffer } from "@/lib/providers/types";
import { toolsFor, withDistinctNames } from "@/lib/tools/registry";
import type { Tool } from "@/lib/tools/tool";
import { loadDocuments, noDocuments } from "./documents";
import { fitting, imagesOf, messagesOf, pastTurns, sized } from "./history";
import { type Answer, answerMessages } from "./messages";

/** One round's request, with what it holds and what it had to leave out. */
export type RoundInput = { request: RoundRequest; inputTokens: number; sources: Source[]; omissions: Diagnostics };

/** What the model is given in one attempt. It is read once, and then makes each round's request. */
export type Prompt = {
  tools: Tool[];
  toolsOffered: number;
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
  const { tools: others, unavailable } = narrowTools(toolbox, turn.presetId, guidance);
  const siblings = attempts?.get(turn.id)?.filter((other) => other.id !== id) ?? [];
  const answerOf = (answer: Answer): Message[] =>
    answerMessages([...siblings, answer], id, model.id, !model.provider.prefill);
  const schema = (turn.schema as JsonSchema | null) ?? undefined;

  const instructions = [guidance.system || model.ownInstructions, today(attempt.createdAt)]
    .filter(Boolean)
    .join("\n\n");
  const options = {
    effort: attempt.effort ?? guidance.preset?.effort ?? undefined,
    temperature: guidance.preset?.temperature ?? undefined,
    summaries: model.summaries,
    continues: attempt.continuesId !== null,
  };

  const own = sized(turn, [], model);
  // Most turns have no files anywhere, and need no query to find that out.
  const mayHaveFiles =
    turn.presetId || past.length < turn.depth || [...past, own].some(({ files }) => files.length > 0);
  const documents = mayHaveFiles
    ? await loadDocuments(turn, {
        userId,
        model,
        room: inputBudget(model) - own.tokens - estimateTokens(instructions + JSON.stringify(offersOf(others, model))),
        history: past.reduce((sum, { tokens }) => sum + tokens, 0),
        // A short question such as "and for managers?" leans on the one before.
        question: turn.text.length < 40 ? `${turn.text} ${past.at(-1)?.text ?? ""}` : turn.text,
      })
    : noDocuments;
  const system = [instructions, documents.instruction].filter(Boolean).join("\n\n");
  const tools = withDistinctNames([...documents.tools, ...others]);
  const offers = offersOf(tools, model);
  const omittedTools = takesTools(model) ? tools.slice(offers.length).map(({ name }) => name) : [];

  async function forRound(answer: Answer): Promise<RoundInput> {
    const current = sized(turn, answerOf(answer), model);
    const needed = current.tokens + documents.tokens + estimateTokens(system + JSON.stringify(offers));
    const kept = fitting(past, inputBudget(model) - needed);
    const turns = [...kept, { ...current, text: [documents.passages, turn.text].filter(Boolean).join("\n\n") }];
    const images = imagesOf(turns, model);
    const calls = chainOf([...siblings, answer], id).flatMap((link) => link.calls);
    const inRound = await documents.forRound(calls, maxImages - images.sent.length);
    const messages = await messagesOf(turns, images.sent, inRound.shown);

    const omittedTurns = turn.depth - kept.length;
    const omittedImages = images.omitted + inRound.omittedImages;
    const imageSources = images.sent.map(
      ({ id, name }): Source => ({ type: "file", attachmentId: id, name, places: null }),
    );
    return {
      request: { model, system, messages, tools: offers, schema, ...options, attempt: { kind, conversationId } },
      inputTokens: kept.reduce((sum, { tokens }) => sum + tokens, needed),
      sources: [...inRound.sources, ...imageSources],
      omissions: {
        ...(omittedTurns > 0 && { omittedTurns }),
        ...(omittedImages > 0 && { omittedImages }),
        ...(omittedTools.length > 0 && { omittedTools }),
        ...(unavailable.length > 0 && { unavailableToolServers: unavailable }),
      },
    };
  }

  return { tools, toolsOffered: offers.length, siblings, forRound };
}

/** With no time of day, so that a provider's cache of the prompt lasts until midnight. */
function today(now: Date): string {
  const day = now.toLocaleDateString("en-GB", { dateStyle: "full", timeZone: "UTC" });
  return `Today is ${day} (${now.toISOString().slice(0, 10)}, UTC).`;
}

/** Those that are sent, and so take room in the window. OpenAI and Gemini refuse a request with more than 128. */
function offersOf(tools: Tool[], model: Model): ToolOffer[] {
  const most = !takesTools(model) ? 0 : model.provider.api === "anthropic" ? Infinity : 128;
  return tools.slice(0, most).map(({ name, description, parameters }) => ({ name, description, parameters }));
}
