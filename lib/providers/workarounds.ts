import type { Diagnostics } from "@/lib/protocol/attempt";
import type { Message, RoundRequest } from "./types";

// Some servers refuse the form of a request, and would take the same content in another. The request is then sent again
// at once in that form, since a Retry would only be refused in the same way.

export type Workaround = NonNullable<Diagnostics["workarounds"]>[number];

type Rule = {
  refusal: RegExp;
  /** Whether the request has what it would change. By default every one has. */
  fits?: (request: RoundRequest) => boolean;
  /** It holds for every request to that model, and so is remembered. */
  lasting: boolean;
  apply: (request: RoundRequest) => RoundRequest;
};

export const workarounds: Record<Workaround, Rule> = {
  // Gemma, on Gemini and in its own chat template.
  system_as_user: {
    refusal: /developer instruction is not enabled|system role not supported/i,
    lasting: true,
    apply: ({ system, messages, ...rest }) => ({
      ...rest,
      messages: messages.map((message, index) =>
        index === 0 && system ? { ...message, text: `${system}\n\n${message.text}` } : message,
      ),
    }),
  },
  // DeepSeek, in thinking mode with tools.
  reasoning_echoed: {
    refusal: /missing .?reasoning_content|reasoning_content.{0,80}(must be passed back|is missing|is required)/i,
    lasting: true,
    apply: (request) => ({ ...request, echoesReasoning: true }),
  },
  // Anthropic binds a thinking block to the instructions, tools and messages before it, any of which may have changed.
  thinking_dropped: {
    refusal: /bound to a different conversation|invalid .?signature.? in .?thinking/i,
    lasting: false,
    apply: (request) => ({
      ...request,
      messages: request.messages.map(
        (message): Message => (message.role === "user" ? message : { ...message, providerItems: undefined }),
      ),
    }),
  },
  // OpenAI gives summaries only to a verified organisation, and older Claude models have no adaptive thinking.
  summaries_dropped: {
    refusal: /reasoning.summar|adaptive thinking is not|thinking\.(type|display|adaptive)/i,
    fits: ({ summaries }) => summaries === true,
    lasting: true,
    apply: (request) => ({ ...request, summaries: false }),
  },
  // Some models refuse it only while they reason.
  temperature_dropped: {
    refusal: /temperature/i,
    fits: ({ temperature }) => temperature !== undefined,
    lasting: false,
    apply: (request) => ({ ...request, temperature: undefined }),
  },
  // A model may refuse one level and take another, or refuse it only beside tools.
  effort_dropped: {
    refusal: /effort|not support thinking/i,
    fits: ({ effort }) => effort !== undefined,
    lasting: false,
    apply: (request) => ({ ...request, effort: undefined }),
  },
};

/** What a request can do without. A server that gives no reason may have refused any of them. */
const dispensable: Workaround[] = ["effort_dropped", "temperature_dropped", "summaries_dropped"];

export function fits(name: Workaround, request: RoundRequest): boolean {
  return workarounds[name].fits?.(request) ?? true;
}

/** The one that answers this refusal, unless it is in use already. */
export function workaroundFor(
  { httpStatus, problem, message = "" }: Diagnostics,
  request: RoundRequest,
  inUse: Workaround[],
): { name: Workaround; lasting: boolean } | undefined {
  if (!httpStatus) return undefined;
  const isOpen = (name: Workaround): boolean => !inUse.includes(name) && fits(name, request);
  const all = Object.keys(workarounds) as Workaround[];
  const named = all.find((name) => isOpen(name) && workarounds[name].refusal.test(message));
  if (named) return { name: named, lasting: workarounds[named].lasting };
  const guessed = problem === "bad_request" && dispensable.find(isOpen);
  return guessed ? { name: guessed, lasting: false } : undefined;
}
