import type { Diagnostics } from "@/lib/protocol/attempt";
import type { Message, RoundRequest } from "./types";

// Some servers refuse the form of a request, and would take the same content in another. The request is then sent again
// at once in that form, since a Retry would only be refused in the same way.

export type Workaround = NonNullable<Diagnostics["workarounds"]>[number];

type Rule = {
  refusal: RegExp;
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
};

/** The one that answers this refusal, unless it is in use already. */
export function workaroundFor({ httpStatus, message = "" }: Diagnostics, inUse: Workaround[]): Workaround | undefined {
  if (!httpStatus) return undefined;
  return (Object.keys(workarounds) as Workaround[]).find(
    (name) => !inUse.includes(name) && workarounds[name].refusal.test(message),
  );
}
